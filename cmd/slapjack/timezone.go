package main

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"slapjack/store"
)

// checkTimeZones checks the flag. Without it, it checks TZ, which Go takes for UTC if it is mistyped, and ignores on Windows.
func checkTimeZones(flag string) error {
	source, name := "--time-zone", flag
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

// followTimeZone has the site's days go by a zone, or without a name by the computer's.
func followTimeZone(name string, log *slog.Logger) {
	if name == "" {
		store.SetZone(nil)
		return
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		log.Warn("the site's time zone is not known on this computer, whose own is used", "zone", name)
	}
	store.SetZone(zone)
}

// describeTimeZone gives the time too, by which a host sees at once whether the zone is right.
func describeTimeZone(now time.Time) string {
	zone := "the time zone " + now.Location().String()
	if now.Location().String() == "Local" {
		zone = "this computer's time zone"
	}
	return fmt.Sprintf("Days go by %s, where it is %s. Change that in the settings, or with --time-zone", zone, now.Format("15:04 MST"))
}
