package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/store"
)

// version is the module's, which Go takes from the tag that was built.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(cmp.Or(info, &debug.BuildInfo{}).Main.Version, "(devel)")
}

func versionLine() string {
	return fmt.Sprintf("liteboss %s, following pg-boss %s (schema %d)", version(), store.PgBossVersion, store.SchemaVersion)
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version, and the pg-boss that it follows", Example: "  liteboss version", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.say(object{"version": version(), "pgBoss": store.PgBossVersion, "schema": store.SchemaVersion}, "%s", versionLine())
		},
	}
}
