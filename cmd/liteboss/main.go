// Command liteboss drives a liteboss queue from outside Go.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	if err := newRoot().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "liteboss:", err)
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "liteboss",
		Short:         "pg-boss's job queue on one SQLite file",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newCall(), newCopy())
	return root
}
