package video

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"strconv"
)

// ICEServer is a STUN or TURN server, as a browser wants it named.
type ICEServer struct {
	URL        string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

var iceServer = regexp.MustCompile(`^(?:(stuns?)|(turns?)):(?://)?(?:([^:@]+):(.+)@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::(\d+))?)(\?transport=(?:udp|tcp))?$`)

// ParseICEServer reads stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT]. Its error holds no password.
func ParseICEServer(text string) (ICEServer, error) {
	part := iceServer.FindStringSubmatch(text)
	if part == nil || (part[2] == "") != (part[3] == "") || part[1] != "" && part[7] != "" {
		return ICEServer{}, errors.New("each must look like stun:example.org:3478 or turn:USER:PASSWORD@example.org:3478")
	}
	if _, err := strconv.ParseUint(cmp.Or(part[6], "0"), 10, 16); err != nil {
		return ICEServer{}, errors.New("a port is at most 65535")
	}
	user, userErr := url.PathUnescape(part[3])
	password, passwordErr := url.PathUnescape(part[4])
	if userErr != nil || passwordErr != nil {
		return ICEServer{}, errors.New("write a % in a user's name or a password as %25")
	}
	return ICEServer{URL: part[1] + part[2] + ":" + part[5] + part[7], Username: user, Credential: password}, nil
}
