package game

import "strconv"

// MatchChoice makes a table for two play the best of several games. It is the table's choice, and
// no game's rules read it.
var MatchChoice = Choice{
	Name: "match", Label: "Match, for two", Default: "1",
	Values: []Value{{"1", "Single games"}, {"3", "Best of 3"}, {"5", "Best of 5"}, {"7", "Best of 7"}},
}

// BestOf is the most games that a match can take, draws aside. It is 1 where there is no match.
func (o Options) BestOf() int {
	games, _ := strconv.Atoi(MatchChoice.In(o)) // each value is a number
	return games
}
