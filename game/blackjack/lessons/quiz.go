package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

// Question has one right answer among a few.
type Question struct {
	Prompt string
	// Cards and Up, if set, are pictured: "TS 6H" and "KD".
	Cards, Up string
	Answers   []string
	Right     int
	Why       string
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
		return Mark{}, fmt.Errorf("this quiz takes %d answers of one digit each", len(q))
	}
	mark := Mark{Of: len(q)}
	for i, question := range q {
		if int(a[i]-'0') >= len(question.Answers) && a[i] != Skipped[0] {
			return Mark{}, errors.New("question " + strconv.Itoa(i+1) + " has no such answer")
		}
		if a.Chose(i, question.Right) {
			mark.Right++
		}
	}
	return mark, nil
}

// ask makes a question whose right answer has been worked out.
func ask(prompt, pictured, right, why string, answers ...string) Question {
	return Question{Prompt: prompt, Cards: pictured, Answers: answers, Right: slices.Index(answers, right), Why: why}
}

func askTotal(pictured, why string, answers ...string) Question {
	return ask("What is this hand?", pictured, blackjack.Total(cards.List(pictured)).String(), why, answers...)
}

func askPlay(pictured, up string) Question {
	s := solver.Situation{Hand: solver.HandOf(cards.List(pictured)), Up: cards.List(up)[0].Rank()}
	a, err := solver.Standard.Analyse(s)
	if err != nil {
		panic(err) // the hands are written below
	}
	var answers []string
	for _, p := range solver.Standard.Plays(s) {
		answers = append(answers, string(p))
	}
	q := ask("What is the best play for "+s.String()+"?", pictured, string(a.Options.Best()), a.Why(), answers...)
	q.Up = up
	return q
}

func rulesQuiz() Quiz {
	const soft17 = "AC 6D"
	dealerPlay := "stands"
	if solver.Standard.DealerDraws(blackjack.Total(cards.List(soft17))) {
		dealerPlay = "draws"
	}
	return Quiz{
		askTotal("5S AH AD 5C", "Either ace as 11 would make 22, so both count 1.", "hard 12", "soft 12", "soft 22"),
		askTotal("AS AH AD 6C", "One ace can count 11 without going over 21, which makes the hand soft.", "hard 9", "hard 19", "soft 19"),
		ask("You bet 100 and are dealt this at a 3:2 table. The dealer has no natural. What do you win?", "AS QH",
			strconv.Itoa(solver.ThreeToTwo.On(100)),
			fmt.Sprintf("A natural wins three chips for every two bet. At 6:5 it would win only %d.", solver.SixToFive.On(100)), "100", "120", "150", "200"),
		ask("You split two aces and one draws a king. What is that hand?", "AD KC", "an ordinary 21",
			"Only the first two cards of a round make a natural. This hand wins even money, and pushes if the dealer draws to 21.", "a natural", "an ordinary 21"),
		ask("At the medium table you stand on 18, and the dealer turns over this. What does the dealer do?", soft17, dealerPlay,
			"The dealer never looks at your hand. This dealer "+solver.Standard.Soft17()+" soft 17, whatever you hold.", "draws", "stands"),
		ask("You bust, and the dealer would have bust too. What becomes of your bet?", "TS 6H 9D", "it is lost",
			"A bust loses at once, before the dealer plays. That is where the house's edge comes from.", "it is lost", "it is returned", "half is returned"),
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
	var changes []string
	for _, c := range RuleChanges[2:] {
		changes = append(changes, c.Name)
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
		ask("With which up-card does the dealer bust most often?", "", solver.WithArticle(weakest),
			fmt.Sprintf("The dealer busts %.1f%% of the time with %s, and %.1f%% with a 2.",
				100*solver.Standard.DealerBust(weakest), solver.WithArticle(weakest), 100*solver.Standard.DealerBust(2)), "a 2", "a 6", "a 10", "an ace"),
		ask("Which change costs the player most?", "", worst.Name,
			fmt.Sprintf("It adds %.2f points to a house edge of %.2f%%.", 100*worst.Shift(), 100*solver.Standard.HouseEdge()), changes...),
		ask("These are the first cards of a shoe. What is the running count?", dealt, Signed(count.Running),
			"The cards count "+strings.Join(tags, ", ")+".", "−1", "0", "+2", "+4"),
		ask("The running count is +6, with three decks left. What is the true count?", "", Signed(int(later.True())),
			"The true count is the running count divided by the decks left.", "+2", "+3", "+6", "+18"),
		ask("You have lost five rounds running, and the true count is 0. What should you bet?", "", "the minimum",
			"Lost rounds do not make the next one better. Only the cards left do, and at 0 they still favour the house.",
			"the minimum", "double the last bet", "enough to win it all back"),
	}
}
