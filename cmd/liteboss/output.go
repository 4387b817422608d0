package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/mattn/go-isatty"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/wire"
)

// object is a result that only the command line has.
type object = map[string]any

// Everything that is printed goes through display.Plain, since payloads, keys and names are anyone's text.

func (a *app) printJSON(value any) error {
	text, err := wire.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintln(a.out, display.Plain(string(text)))
	}
	return err
}

// say prints a line or, with --json, a value.
func (a *app) say(value any, format string, args ...any) error {
	if a.json {
		return a.printJSON(value)
	}
	_, err := fmt.Fprintln(a.out, display.Plain(fmt.Sprintf(format, args...)))
	return err
}

// printTable prints rows under a heading of names between commas, if there is one.
func (a *app) printTable(heading string, rows [][]string) error {
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	if heading != "" {
		rows = append([][]string{strings.Split(heading, ",")}, rows...)
	}
	for _, row := range rows {
		for i, cell := range row {
			if row[i] = display.Plain(cell); cell == "" {
				row[i] = "-"
			}
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

func (a *app) printFields(fields []display.Field) error {
	rows := make([][]string, len(fields))
	for i, field := range fields {
		rows[i] = []string{field.Name, field.Value}
	}
	return a.printTable("", rows)
}

// isTerminal reports whether a reader or a writer is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

// note tells a person something on standard error, unless it is "".
func (a *app) note(label, text string) {
	if text != "" {
		fmt.Fprintln(a.log, display.Plain(label+text))
	}
}

func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		a.note("warning: ", warning)
	}
}
