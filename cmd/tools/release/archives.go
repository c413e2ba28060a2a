package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

type archivesCommand struct {
	Dir string `arg:"" default:"dist" help:"Where to put them."`
}

func (c *archivesCommand) Run() error {
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, p := range platforms {
		name, pack := fmt.Sprintf("slapjack-%s-%s.tar.gz", p.os, p.arch), packTar
		if p.os == "windows" {
			name, pack = fmt.Sprintf("slapjack-%s-%s.zip", p.os, p.arch), packZip
		}
		var archive bytes.Buffer
		if err := p.withFiles(func(files fs.FS) error { return pack(&archive, files) }); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(c.Dir, name), archive.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Println(filepath.Join(c.Dir, name))
	}
	return os.WriteFile(filepath.Join(c.Dir, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// withFiles lends the binary and the manual.
func (p platform) withFiles(use func(fs.FS) error) error {
	dir, err := os.MkdirTemp("", "slapjack-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for name, source := range map[string]string{"README.md": "README.md", "FIRST-STEPS.txt": "docs/first-steps.txt"} {
		text, err := os.ReadFile(source)
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), text, 0o644)); err != nil {
			return err
		}
	}
	_, err = p.run("build", "-trimpath", "-ldflags=-s -w", "-o", dir, program)
	if err := errors.Join(err, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs"))); err != nil {
		return err
	}
	return use(os.DirFS(dir))
}

func packTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}
