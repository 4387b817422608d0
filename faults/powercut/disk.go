//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// disk is an ext4 image and its mount point, in a folder of their own.
type disk struct {
	folder  string
	mounted bool
}

func (d *disk) image() string { return filepath.Join(d.folder, "disk.img") }

func (d *disk) path(name string) string { return filepath.Join(d.folder, "mount", name) }

func command(name string, arguments ...string) error {
	if output, err := exec.Command(name, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", name, err, output)
	}
	return nil
}

// possible returns why this process cannot have a disk, if it cannot.
func possible() error {
	if os.Geteuid() != 0 {
		return errors.New("only root can mount a disk")
	}
	d, err := newDisk()
	if err != nil {
		return err
	}
	return d.remove()
}

// newDisk returns an empty disk, mounted.
func newDisk() (*disk, error) {
	folder, err := os.MkdirTemp("", "liteboss-powercut-")
	if err != nil {
		return nil, err
	}
	d := &disk{folder: folder}
	if err = os.Mkdir(d.path(""), 0o700); err == nil {
		err = command("mkfs.ext4", "-q", "-b", "4096", d.image(), "1G")
	}
	if err == nil {
		err = d.mount()
	}
	if err != nil {
		return nil, errors.Join(err, d.remove())
	}
	return d, nil
}

func (d *disk) mount() error {
	err := command("mount", "-t", "ext4", "-o", "loop", d.image(), d.path(""))
	d.mounted = err == nil
	return err
}

// unmount frees the loop device too.
func (d *disk) unmount() error {
	if !d.mounted {
		return nil
	}
	err := unix.Unmount(d.path(""), 0)
	d.mounted = err != nil
	return err
}

func (d *disk) remove() error {
	if err := d.unmount(); err != nil {
		return fmt.Errorf("%s is still mounted: %w", d.path(""), err)
	}
	return os.RemoveAll(d.folder)
}

// The ioctl EXT4_IOC_SHUTDOWN, and its flag to flush neither the journal nor any data.
const shutDown, noLogFlush = 0x8004587d, 2

// cut stops the file system at once. What it had not written to the image is lost.
func (d *disk) cut() error {
	root, err := os.Open(d.path(""))
	if err != nil {
		return err
	}
	defer root.Close()
	// On a bare mount point, the call would stop the file system that holds it.
	var inside, outside unix.Stat_t
	if err := errors.Join(unix.Fstat(int(root.Fd()), &inside), unix.Stat(d.folder, &outside)); err != nil {
		return err
	}
	if inside.Dev == outside.Dev {
		return fmt.Errorf("the image is not mounted at %s", root.Name())
	}
	return unix.IoctlSetPointerInt(int(root.Fd()), shutDown, noLogFlush)
}
