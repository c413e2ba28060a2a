package video

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ICEServer is a STUN or TURN server, as a browser wants it named.
type ICEServer struct {
	URL        string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

var iceServer = regexp.MustCompile(`^(?:(stuns?)|(turns?)):(?://)?(?:([^:@]+):(.+)@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::(\d+))?)(\?transport=(?:udp|tcp))?$`)

// Relays is the servers that help calls across the internet.
type Relays struct {
	servers []ICEServer
	// secret is shared with the TURN servers that have no password.
	secret string
}

// ParseRelays reads servers such as stun:HOST, turn:USER:PASSWORD@HOST:PORT or, with a secret, turn:HOST. Its error holds no password.
func ParseRelays(list []string, secret string) (Relays, error) {
	relays := Relays{secret: secret}
	for _, text := range list {
		server, err := parseICEServer(strings.TrimSpace(text))
		if err != nil {
			return Relays{}, err
		}
		relays.servers = append(relays.servers, server)
	}
	needsSecret := slices.ContainsFunc(relays.servers, ICEServer.needsSecret)
	switch {
	case needsSecret && secret == "":
		return Relays{}, errors.New("a TURN server needs --turn-secret, or must look like turn:USER:PASSWORD@example.org:3478")
	case !needsSecret && secret != "":
		return Relays{}, errors.New("--turn-secret needs a TURN server without a password, such as turn:example.org:3478")
	default:
		return relays, nil
	}
}

func (s ICEServer) needsSecret() bool { return strings.HasPrefix(s.URL, "turn") && s.Username == "" }

// credentialLife is as long as a game night, since a server may check a call's credentials again while it lasts.
const credentialLife = 6 * time.Hour

// For returns the servers with credentials for one caller, made as in "A REST API For Access To TURN Services".
func (r Relays) For(caller callID, now time.Time) []ICEServer {
	servers := slices.Clone(r.servers)
	user := fmt.Sprintf("%d:%.8s", now.Add(credentialLife).Unix(), caller)
	signature := hmac.New(sha1.New, []byte(r.secret))
	signature.Write([]byte(user))
	for i, s := range servers {
		if s.needsSecret() {
			servers[i].Username, servers[i].Credential = user, base64.StdEncoding.EncodeToString(signature.Sum(nil))
		}
	}
	return servers
}

func parseICEServer(text string) (ICEServer, error) {
	part := iceServer.FindStringSubmatch(text)
	if part == nil || part[1] != "" && part[3]+part[7] != "" {
		return ICEServer{}, errors.New("each must look like stun:example.org:3478 or turn:example.org:3478")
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
