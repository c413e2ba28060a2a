package lessons

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Question has one right answer among a few.
type Question struct {
	Prompt phrase.Message
	// Cards and Up, if set, are pictured: "TS 6H" and "KD".
	Cards, Up string
	Answers   []phrase.Message
	Right     int
	Why       phrase.Message
}

// Quiz is the questions that end a lesson.
type Quiz []Question

// Answers is a filled-in quiz: for each question the digit of an answer, or Skipped.
type Answers string

// Skipped stands for no answer.
const Skipped = "-"

// Chose tells whether an answer was given to a question.
func (a Answers) Chose(question, answer int) bool {
	return question < len(a) && int(a[question]-'0') == answer
}

// Mark scores some answers, or tells why they do not fit the quiz.
func (q Quiz) Mark(a Answers) (Mark, error) {
	if len(a) != len(q) {
		return Mark{}, phrase.Error("this quiz takes {Questions} answers of one digit each", len(q))
	}
	mark := Mark{Of: len(q)}
	for i, question := range q {
		if int(a[i]-'0') >= len(question.Answers) && a[i] != Skipped[0] {
			return Mark{}, phrase.Error("question {Number} has no such answer", i+1)
		}
		if a.Chose(i, question.Right) {
			mark.Right++
		}
	}
	return mark, nil
}

// ask makes a question whose right answer has been worked out.
func ask(prompt phrase.Message, pictured string, right, why phrase.Message, answers ...phrase.Message) Question {
	return Question{Prompt: prompt, Cards: pictured, Answers: answers, Right: slices.IndexFunc(answers, right.Equal), Why: why}
}

func askTotal(pictured string, why phrase.Key, answers ...phrase.Message) Question {
	return ask(phrase.Of("What is this hand?"), pictured, blackjack.Total(cards.List(pictured)).Said(), phrase.Of(why), answers...)
}

func hard(points int) phrase.Message {
	return phrase.Say("blackjack.hard", phrase.Number("Points", points))
}
func soft(points int) phrase.Message {
	return phrase.Say("blackjack.soft", phrase.Number("Points", points))
}

func askPlay(pictured, up string) Question {
	s := solver.Situation{Hand: solver.HandOf(cards.List(pictured)), Up: cards.List(up)[0].Rank()}
	a, err := solver.Standard.Analyse(s)
	if err != nil {
		panic(err) // the hands are written below
	}
	var answers []phrase.Message
	for _, p := range solver.Standard.Plays(s) {
		answers = append(answers, phrase.Of(p.Said()))
	}
	q := ask(phrase.Of("What is the best play for {Situation}?", s.Said()), pictured, phrase.Of(a.Options.Best().Said()), a.Explanation(), answers...)
	q.Up = up
	return q
}

func rulesQuiz() Quiz {
	const soft17 = "AC 6D"
	var dealerPlay, onSoft17 phrase.Key = "stands", "This dealer stands on soft 17, whatever you hold."
	if solver.Standard.DealerDraws(blackjack.Total(cards.List(soft17))) {
		dealerPlay, onSoft17 = "draws", "This dealer hits soft 17, whatever you hold."
	}
	return Quiz{
		askTotal("5S AH AD 5C", "Either ace as 11 would make 22, so both count 1.", hard(12), soft(12), soft(22)),
		askTotal("AS AH AD 6C", "One ace can count 11 without going over 21, which makes the hand soft.", hard(9), hard(19), soft(19)),
		ask(phrase.Of("You bet 100 and are dealt this at a 3:2 table. The dealer has no natural. What do you win?"), "AS QH",
			phrase.Of(phrase.Key(strconv.Itoa(solver.ThreeToTwo.On(100)))),
			phrase.Of("A natural wins three chips for every two bet. At 6:5 it would win only {Chips}.", solver.SixToFive.On(100)), phrase.Of("100"), phrase.Of("120"), phrase.Of("150"), phrase.Of("200")),
		ask(phrase.Of("You split two aces and one draws a king. What is that hand?"), "AD KC", phrase.Of("an ordinary 21"),
			phrase.Of("Only the first two cards of a round make a natural. This hand wins even money, and pushes if the dealer draws to 21."), phrase.Of("a natural"), phrase.Of("an ordinary 21")),
		ask(phrase.Of("At the medium table you stand on 18, and the dealer turns over this. What does the dealer do?"), soft17, phrase.Of(dealerPlay),
			phrase.Join(phrase.Of("The dealer never looks at your hand."), phrase.Of(onSoft17)), phrase.Of("draws"), phrase.Of("stands")),
		ask(phrase.Of("You bust, and the dealer would have bust too. What becomes of your bet?"), "TS 6H 9D", phrase.Of("it is lost"),
			phrase.Of("A bust loses at once, before the dealer plays. That is where the house's edge comes from."), phrase.Of("it is lost"), phrase.Of("it is returned"), phrase.Of("half is returned")),
	}
}

func strategyQuiz() Quiz {
	return Quiz{
		askPlay("TS 3H", "5D"), askPlay("9C 7D", "7S"), askPlay("6H 4S", "9C"), askPlay("QD 2S", "2H"),
		askPlay("AS 7H", "9D"), askPlay("AD 6C", "4S"), askPlay("8S 8H", "KC"), askPlay("9D 9C", "7H"),
	}
}

func advancedQuiz() Quiz {
	worst := slices.MaxFunc(RuleChanges, func(a, b RuleChange) int { return cmp.Compare(a.Shift(), b.Shift()) })
	var changes []phrase.Message
	for _, c := range RuleChanges[2:] {
		changes = append(changes, phrase.Of(phrase.Key(c.Name)))
	}
	weakest := slices.MaxFunc(solver.Values, func(a, b cards.Rank) int {
		return cmp.Compare(solver.Standard.DealerBust(a), solver.Standard.DealerBust(b))
	})
	const dealt = "5S KH 2D 8C 4H AS 6D"
	var count blackjack.Count
	var tags []string
	for _, c := range cards.List(dealt) {
		count.See(c)
		tags = append(tags, Signed(blackjack.HiLo(c.Rank())))
	}
	later := blackjack.Count{Running: 6, Unseen: 3 * cards.DeckSize}
	return Quiz{
		ask(phrase.Of("With which up-card does the dealer bust most often?"), "", solver.ACard(weakest),
			phrase.Of("The dealer busts {Most} of the time with {Card}, and {Least} with a 2.", phrase.Decimal("%.1f%%", 100*solver.Standard.DealerBust(weakest)), solver.ACard(weakest), phrase.Decimal("%.1f%%", 100*solver.Standard.DealerBust(2))), solver.ACard(2), solver.ACard(6), solver.ACard(cards.Ten), solver.ACard(cards.Ace)),
		ask(phrase.Of("Which change costs the player most?"), "", phrase.Of(phrase.Key(worst.Name)),
			phrase.Of("It adds {Shift} points to a house edge of {Edge}.", phrase.Decimal("%.2f", 100*worst.Shift()), phrase.Decimal("%.2f%%", 100*solver.Standard.HouseEdge())), changes...),
		ask(phrase.Of("These are the first cards of a shoe. What is the running count?"), dealt, phrase.Of(phrase.Key(Signed(count.Running))),
			phrase.Of("The cards count {Tags}.", strings.Join(tags, ", ")), phrase.Of("−1"), phrase.Of("0"), phrase.Of("+2"), phrase.Of("+4")),
		ask(phrase.Of("The running count is +6, with three decks left. What is the true count?"), "", phrase.Of(phrase.Key(Signed(int(later.True())))),
			phrase.Of("The true count is the running count divided by the decks left."), phrase.Of("+2"), phrase.Of("+3"), phrase.Of("+6"), phrase.Of("+18")),
		ask(phrase.Of("You have lost five rounds running, and the true count is 0. What should you bet?"), "", phrase.Of("the minimum"),
			phrase.Of("Lost rounds do not make the next one better. Only the cards left do, and at 0 they still favour the house."),
			phrase.Of("the minimum"), phrase.Of("double the last bet"), phrase.Of("enough to win it all back")),
	}
}
