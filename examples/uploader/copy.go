package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A server takes a file in parts. A crash can make a step run again, so each call must be safe to repeat.
type server interface {
	put(ctx context.Context, name string, offset int64, part io.Reader) error
	// publish gives the file its name, once it is whole.
	publish(name string) error
}

// folder stands in for a server.
type folder string

func (f folder) put(ctx context.Context, name string, offset int64, part io.Reader) error {
	if err := os.MkdirAll(string(f), 0o750); err != nil {
		return err
	}
	flags := os.O_CREATE | os.O_WRONLY
	if offset == 0 {
		flags |= os.O_TRUNC
	}
	file, err := os.OpenFile(filepath.Join(string(f), name+".part"), flags, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.NewOffsetWriter(file, offset), contextReader{ctx, part})
	return errors.Join(err, file.Sync(), file.Close())
}

func (f folder) publish(name string) error {
	path := filepath.Join(string(f), name)
	err := os.Rename(path+".part", path)
	if errors.Is(err, fs.ErrNotExist) { // an earlier run may have done it
		_, err = os.Stat(path)
	}
	return err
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
