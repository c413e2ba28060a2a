package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// setTimeZone makes a zone the process's own. Without a name it checks TZ, which Go takes for UTC
// if it is mistyped, and ignores on Windows.
func setTimeZone(name string) error {
	source := "--time-zone"
	if name == "" {
		source, name = "TZ", strings.TrimPrefix(os.Getenv("TZ"), ":")
		if name == "" || filepath.IsAbs(name) {
			return nil // the system's zone, or a file that Go reads by itself
		}
	}
	zone, err := time.LoadLocation(strings.TrimSpace(name))
	if err != nil {
		return fmt.Errorf("%s is %q, which is no time zone; give --time-zone a name such as Europe/Berlin or America/New_York, with its capitals", source, name)
	}
	time.Local = zone
	return nil
}

// describeTimeZone gives the time too, by which a host sees at once whether the zone is right.
func describeTimeZone(now time.Time) string {
	zone := "the time zone " + now.Location().String()
	if now.Location().String() == "Local" {
		zone = "this computer's time zone"
	}
	return fmt.Sprintf("Days go by %s, where it is %s. Change that with --time-zone", zone, now.Format("15:04 MST"))
}
