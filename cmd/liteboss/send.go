package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// sending is one run of send.
type sending struct {
	*app
	boss       *queue.Boss
	name, file string
	lines      bool
	given      option.Values
	options    *queue.SendOptions
}

func (a *app) sendCommand() *cobra.Command {
	s := &sending{app: a, given: option.Values{}}
	command := &cobra.Command{
		Use:   "send QUEUE [JSON]",
		Short: "Send a job, or the jobs of a file",
		Long: `Sends one job with the JSON that is given, and prints its id.

With no JSON it reads --file, or standard input: JSON Lines with a payload on each line, or one JSON value.
If that value is an array, each item is a job. Either all the jobs are stored, or none.`,
		Example: `  liteboss send email '{"to":"ada@example.com"}' --priority 5 --start-after 10m
  liteboss send email --file customers.jsonl
  jq -c '.[] | {to: .email}' customers.json | liteboss send email`,
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			s.boss, s.name = boss, args[0]
			if err := s.prepare(ctx); err != nil {
				return err
			}
			if len(args) == 1 || args[1] == "-" {
				return s.sendInput(ctx)
			}
			return s.sendArgument(ctx, args[1])
		}),
	}
	command.Flags().StringVarP(&s.file, "file", "f", "", "read the jobs from this `file`")
	command.Flags().BoolVar(&s.lines, "lines", false, "read JSON Lines, also if there is only one line (default for .jsonl and .ndjson)")
	return bind(s.given, option.Send, command)
}

// prepare refuses what it can before any input is read.
func (s *sending) prepare(ctx context.Context) error {
	options, err := wire.Marshal(s.given)
	if err == nil {
		s.options, err = wire.SendOptions(s.name, options)
	}
	if err == nil {
		_, err = inspect.Queue(ctx, s.boss, s.name)
	}
	if when, warning := explain.Start(s.given["startAfter"], time.Now()); err == nil && when != "" {
		s.note("Starts at ", when)
		s.warn(warning)
	}
	return err
}

func (s *sending) dropped() error {
	return errs.New(queue.ErrConflict, "", "Queue %s dropped the job for its id, its slot or the queue's policy", s.name)
}

func (s *sending) sendArgument(ctx context.Context, argument string) error {
	if s.file != "" {
		return invalid("give either JSON or --file")
	}
	data, err := payloadArgument(argument)
	if err != nil {
		if _, statErr := os.Stat(argument); statErr == nil {
			return invalid("%v: to send a file's jobs, use --file", err)
		}
		return err
	}
	id, err := s.boss.Send(ctx, s.name, data, s.options)
	if id == "" {
		return cmp.Or(err, s.dropped())
	}
	return s.say(id, "%s", id)
}

func (s *sending) sendInput(ctx context.Context) error {
	source, content, err := s.read(ctx)
	if err != nil {
		return err
	}
	payloads, err := s.parse(content)
	if err != nil {
		return fmt.Errorf("%s: %w\nNothing was stored.", source, err)
	}
	ids, err := s.store(ctx, payloads)
	switch {
	case err != nil:
		return fmt.Errorf("%w\nNothing was stored.", err)
	case len(payloads) == 1 && len(ids) == 0:
		return s.dropped()
	case len(payloads) == 1:
		return s.say(ids, "%s", ids[0])
	case len(ids) < len(payloads):
		return s.say(ids, "Sent %s to %s, which dropped %d more for their slot or its policy", display.Jobs(len(ids)), s.name, len(payloads)-len(ids))
	}
	return s.say(ids, "Sent %s to %s", display.Jobs(len(ids)), s.name)
}

func (s *sending) read(ctx context.Context) (source string, content []byte, err error) {
	if s.file != "" && s.file != "-" {
		file, err := os.Open(s.file)
		if err != nil {
			return "", nil, err
		}
		defer file.Close()
		content, err = io.ReadAll(interruptible(ctx, file))
		s.lines = s.lines || s.fileIs(".jsonl", ".ndjson")
		return s.file, content, err
	}
	if isTerminal(s.in) {
		return "", nil, invalid("give the job's JSON, or --file, or pipe jobs in")
	}
	content, err = io.ReadAll(interruptible(ctx, s.in))
	return "standard input", content, err
}

func (s *sending) fileIs(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(s.file)))
}

// interruptible returns a reader that ends with ctx, as standard input does not.
func interruptible(ctx context.Context, from io.Reader) io.Reader {
	reader, writer := io.Pipe()
	unhook := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer unhook()
		_, err := io.Copy(writer, from)
		writer.CloseWithError(err)
	}()
	return reader
}

// parse checks every payload, so that a bad one is named by its line, and before the write lock is taken.
func (s *sending) parse(content []byte) ([]payload, error) {
	text, err := decodeText(content)
	if err != nil {
		return nil, err
	}
	payloads, err := splitPayloads(text, s.lines)
	// One quoted column is JSON Lines too, so only the file's name can tell.
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	switch bare := len(first) > 0 && first[0] != '{' && first[0] != '['; {
	case s.fileIs(".csv", ".tsv") && !s.lines && (bare || err != nil):
		return nil, invalid("this is CSV, and send reads JSON. %s, or add --lines if it is that already", fromCSV)
	case err != nil && bare && bytes.ContainsAny(first, ",;\t"):
		return nil, errs.WithHint(err, "send does not read CSV. "+fromCSV+".")
	}
	for _, p := range payloads {
		if _, err := core.Of(s.boss).Payloads.Data(p.json); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
	}
	if len(payloads) > 1 && s.options.ID != "" {
		return nil, invalid("--id names one job, and there are %d", len(payloads))
	}
	return payloads, err
}

const fromCSV = "Turn each row into a line of JSON, as 'mlr --icsv --ojsonl cat' does"

const sendBatch = 1000

// store sends the jobs in one transaction, and logs its progress once a second.
func (s *sending) store(ctx context.Context, payloads []payload) ([]queue.ID, error) {
	tx, err := s.boss.BeginTx(ctx)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after a commit, or where the cause is reported
	ids, done, logged := []queue.ID{}, 0, time.Now()
	for batch := range slices.Chunk(payloads, sendBatch) {
		jobs := make([]queue.JobInsert, len(batch))
		for i, p := range batch {
			jobs[i] = wire.JobInsert(p.json, s.options)
		}
		stored, err := s.boss.WithTx(tx).Insert(ctx, s.name, jobs, &queue.InsertOptions{ReturnID: true})
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if ids, done = append(ids, stored...), done+len(batch); time.Since(logged) >= time.Second || done == len(payloads) && done > sendBatch {
			fmt.Fprintf(s.log, "%s of %s\n", display.Count(done), display.Jobs(len(payloads)))
			logged = time.Now()
		}
	}
	return ids, tx.Commit()
}
