package public

import (
	"io/fs"
	"path"
)

const handsSource = "third_party/mediapipe-hands/"

// HandsFolder serves the hand tracker's files. They are large, so none is read until it is asked for.
var HandsFolder = "/static/hands." + fingerprint(join(handsSource+"SHA256SUMS")) + "/"

// HandsSize is how many bytes those files come to.
var HandsSize = serveHands()

func serveHands() (size int64) {
	names, err := fs.Glob(files, handsSource+"hand*")
	must(err)
	for _, name := range names {
		serve(HandsFolder+path.Base(name), func() []byte { return join(name) })
		info, err := fs.Stat(files, name)
		must(err)
		size += info.Size()
	}
	return size
}

// HandsWorker runs the tracker. It is the one script that may compile WebAssembly.
var HandsWorker = modules["js/camera/worker.js"]
