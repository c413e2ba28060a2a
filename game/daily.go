package game

// Daily is how a game is played as the challenge of the day.
type Daily struct {
	Choices map[string]string
	// Rival is the level of the bot, if there is one.
	Rival Level
	// OwnDeal gives each try a deal of its own, in a game that is easy once its deal is known.
	OwnDeal bool
	// Figure ranks the tries. Its Summary is Lowest or Highest.
	Figure Figure
}

// DailyPoints is the one measure of a daily game. A deal that others have seen sets no record.
const DailyPoints Measure = "daily"

// Count replaces the measures of a try by its points, if it has earned any.
func (d *Daily) Count(s *Score) {
	points, earned := s.Measures[d.Figure.Measure]
	s.Measures = nil
	if earned {
		s.Measures = map[Measure]int{DailyPoints: points}
	}
}
