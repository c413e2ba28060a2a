package identity

import (
	"strings"
	"testing"
)

func TestPasswordLengths(t *testing.T) {
	for n, ok := range map[int]bool{7: false, 8: true, 256: true, 257: false} {
		if err := CheckNewPassword(strings.Repeat("é", n)); (err == nil) != ok {
			t.Errorf("%d characters: %v", n, err)
		}
	}
}
