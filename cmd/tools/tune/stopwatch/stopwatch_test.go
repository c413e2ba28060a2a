package stopwatch

import (
	"testing"
	"time"
)

func TestTheLimitEndsWorkThatHasUsedIt(t *testing.T) {
	const limit = 20 * time.Millisecond
	before := Used()
	ctx, cancel := WithLimit(t.Context(), limit)
	defer cancel()
	for ctx.Err() == nil {
		Used()
	}
	used := Used() - before
	if used < limit {
		t.Errorf("it ended after %v", used)
	}
}
