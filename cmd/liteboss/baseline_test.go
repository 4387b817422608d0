package main

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/liteboss/liteboss/internal/testkit/baseline"
)

func TestTheCommandsKeepTheirBaseline(t *testing.T) {
	var lines []string
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		path := command.CommandPath()
		lines = append(lines, path)
		for _, alias := range command.Aliases {
			lines = append(lines, path+" is also "+alias)
		}
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if lines = append(lines, path+" --"+flag.Name+" "+flag.Value.Type()); flag.Shorthand != "" {
				lines = append(lines, path+" --"+flag.Name+" is also -"+flag.Shorthand)
			}
		})
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit((&app{}).root())
	baseline.Check(t, "../../release/commands.txt", lines)
}
