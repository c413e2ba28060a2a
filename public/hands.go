package public

import (
	"io/fs"
	"path"
)

const handsSource = "third_party/mediapipe-hands/"

// HandsFolder serves the hand tracker's files. HandsSize is how many bytes they come to.
var HandsFolder, HandsSize = func() (folder string, size int64) {
	// The files are large, so none is read until it is asked for.
	folder = "/static/hands." + fingerprint(join(handsSource+"SHA256SUMS")) + "/"
	names, err := fs.Glob(files, handsSource+"hand*")
	must(err)
	for _, name := range names {
		serve(folder+path.Base(name), func() []byte { return join(name) })
		info, err := fs.Stat(files, name)
		must(err)
		size += info.Size()
	}
	return folder, size
}()

// HandsWorker runs the tracker. It is the one script that may compile WebAssembly.
var HandsWorker = modules["js/camera/worker.js"]
