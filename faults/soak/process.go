//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"
)

// process is the conductor's hold on a child.
type process struct {
	role    role
	command *exec.Cmd
	input   io.Closer
	killed  atomic.Bool
}

// spawn starts a child, and adds its journal to the record when it has ended.
func (c *conductor) spawn(role role) (*process, error) {
	c.spawned++
	text, _ := json.Marshal(part{Plan: c.plan, Role: role, Serial: c.spawned}) // only strings and numbers
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if role == released {
		program = c.released
	}
	name := fmt.Sprintf("%05d-%s.jsonl", c.spawned, role)
	file, err := os.Create(filepath.Join(c.folder, name))
	if err != nil {
		return nil, err
	}
	p := &process{role: role, command: exec.Command(program)}
	p.command.Env, p.command.Stderr = append(os.Environ(), partVariable+"="+string(text)), os.Stderr
	input, inputErr := p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, p.command.Start()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	p.input = input
	c.running.Go(func() {
		var entries []entry
		err := readJournal(io.TeeReader(output, file), func(e entry) {
			e.Seen = time.Now().UnixMicro()
			if entries = append(entries, e); e.Event == acknowledged {
				c.acknowledged.Add(int64(len(e.IDs)))
			}
		})
		if exit := p.command.Wait(); !p.killed.Load() {
			err = errors.Join(err, exit)
		}
		if err = errors.Join(err, file.Close()); err != nil {
			entries = append(entries, entry{Event: failure, Error: fmt.Sprintf("%s: %v", name, err)})
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.record.journals = append(c.record.journals, entries)
	})
	return p, nil
}

func (p *process) kill() {
	p.killed.Store(true)
	p.signal(os.Kill)
}

// stop has the child call Stop, with almost no grace.
func (p *process) stop() { p.input.Close() }

// signal can fail only if the child has ended, which spawn reports.
func (p *process) signal(signal os.Signal) { _ = p.command.Process.Signal(signal) }
