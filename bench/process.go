package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/jackc/pgx/v5"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/bench/workload"
)

// bench runs every measurement in a new process on a new database, so that none inherits another's heap or rows.
type bench struct {
	ctx            context.Context
	out            io.Writer
	folder, chart  string
	postgres       string
	rounds, places int
	size           float64
	only, skip     *regexp.Regexp
}

func (b *bench) jobs(full int) int { return max(1000, int(float64(full)*b.size)/1000*1000) }

func (b *bench) scaled(full int) int { return max(1, int(float64(full)*b.size)) }

// newPlace returns an order for an empty database, and a function that removes it.
func (b *bench) newPlace(name string, synced bool) (workload.Order, func() error) {
	b.places++
	label := fmt.Sprintf("bench_%d_%d", os.Getpid(), b.places)
	order := workload.Order{Contender: name, Place: contender.Place{Synced: synced}}
	if contender.OnPostgres(name) {
		order.URL, order.Schema = b.postgres, label
		if !synced {
			order.URL += "&options=-c%20synchronous_commit%3Doff"
		}
		return order, func() error { return b.onServer("DROP SCHEMA IF EXISTS " + label + " CASCADE; CHECKPOINT") }
	}
	order.Path = filepath.Join(b.folder, label)
	return order, func() error {
		return errors.Join(os.RemoveAll(order.Path), os.RemoveAll(order.Path+"-wal"), os.RemoveAll(order.Path+"-shm"))
	}
}

func (b *bench) onServer(statements string) error {
	conn, err := pgx.Connect(b.ctx, b.postgres)
	if err != nil {
		return err
	}
	defer conn.Close(b.ctx)
	_, err = conn.Exec(b.ctx, statements)
	return err
}

type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
}

func (b *bench) start(order workload.Order) (*process, error) {
	text, err := json.Marshal(order)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{command: exec.CommandContext(b.ctx, self)}
	if order.Contender == contender.PgBoss {
		p.command = exec.CommandContext(b.ctx, "node", "pgboss.js", string(text))
	}
	p.command.Env, p.command.Stderr = append(os.Environ(), childEnv+"="+string(text)), os.Stderr
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.output = bufio.NewScanner(output)
	return p, p.command.Start()
}

func (p *process) result() (result workload.Result, _ error) {
	p.output.Scan()
	parseErr := json.Unmarshal(p.output.Bytes(), &result)
	if err := p.command.Wait(); err != nil {
		return nil, err
	}
	return result, parseErr
}

// alone runs one workload in the order's place.
func (b *bench) alone(order workload.Order, name string) (workload.Result, error) {
	order.Workload = name
	p, err := b.start(order)
	if err != nil {
		return nil, err
	}
	return p.result()
}

// together runs workloads in one place, lets them go once all are ready, and returns their results.
func (b *bench) together(order workload.Order, names ...string) (results []workload.Result, err error) {
	if _, err := b.alone(order, "install"); err != nil {
		return nil, err
	}
	processes := make([]*process, len(names))
	for i, name := range names {
		order.Workload = name
		if processes[i], err = b.start(order); err != nil {
			return nil, err
		}
	}
	for _, p := range processes {
		p.output.Scan()
	}
	for _, p := range processes {
		_, _ = io.WriteString(p.input, "go\n") // a process that has failed says so in its result
	}
	for _, p := range processes {
		result, processErr := p.result()
		results, err = append(results, result), errors.Join(err, processErr)
	}
	return results, err
}
