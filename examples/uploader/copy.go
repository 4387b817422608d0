package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// An uploadFunc stores content under a name. A job runs at least once, so it must be safe to repeat.
type uploadFunc func(ctx context.Context, name string, content io.Reader) error

// copyTo uploads to a folder. A file gets its name only once it is whole.
func copyTo(folder string) uploadFunc {
	return func(ctx context.Context, name string, content io.Reader) error {
		if err := os.MkdirAll(folder, 0o750); err != nil {
			return err
		}
		path := filepath.Join(folder, name)
		part, err := os.Create(path + ".part")
		if err != nil {
			return err
		}
		_, err = io.Copy(part, contextReader{ctx, content})
		if err := errors.Join(err, part.Sync(), part.Close()); err != nil {
			return err
		}
		return os.Rename(part.Name(), path)
	}
}

// contextReader fails once its context ends, so that quitting interrupts a long copy.
type contextReader struct {
	ctx    context.Context
	reader io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.reader.Read(p)
}
