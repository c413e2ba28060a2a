package game

import (
	"encoding/json"

	"slapjack/game/phrase"
)

// Format 1 stored a result's messages as English sentences, under other names. They are read as literal messages.

// UnmarshalJSON implements json.Unmarshaler.
func (r *Result) UnmarshalJSON(data []byte) error {
	type fields Result
	stored := struct {
		*fields
		Reason string `json:"reason"`
	}{fields: (*fields)(r)}
	err := json.Unmarshal(data, &stored)
	r.Why = r.Why.Or(phrase.Literal(stored.Reason))
	return err
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Score) UnmarshalJSON(data []byte) error {
	type fields Score
	stored := struct {
		*fields
		Detail string `json:"detail"`
	}{fields: (*fields)(s)}
	err := json.Unmarshal(data, &stored)
	s.Brief = s.Brief.Or(phrase.Literal(stored.Detail))
	return err
}
