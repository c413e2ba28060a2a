package locale_test

import (
	"encoding/json"
	"os"
	"testing"
)

func TestDump(t *testing.T) {
	b, _ := json.Marshal(theSource(t).sentences)
	os.WriteFile("/tmp/h/keys.json", b, 0o644)
}
