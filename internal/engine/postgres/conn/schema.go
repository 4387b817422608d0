package conn

// engine (file): generated SQL is written for one schema's name.

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
)

// Schema is a schema's name as pg-boss takes it: bare, which Postgres folds to lower case, or in double quotes.
type Schema string

// DefaultSchema is pg-boss's default, and the name that queries/postgres is written with.
const DefaultSchema Schema = "pgboss"

// pg-boss: tools.js isQuoted
func (s Schema) unquoted() (name string, quoted bool) {
	if len(s) > 1 && s[0] == '"' && s[len(s)-1] == '"' {
		return string(s[1 : len(s)-1]), true
	}
	return string(s), false
}

// Name returns the name that Postgres's catalog has.
//
// pg-boss: tools.js resolveSchemaName
func (s Schema) Name() string {
	name, quoted := s.unquoted()
	if !quoted {
		return strings.ToLower(name)
	}
	return name
}

// Qualify moves SQL that is written for DefaultSchema to this one.
func (s Schema) Qualify(sql string) string {
	return strings.ReplaceAll(sql, string(DefaultSchema)+".", `"`+s.Name()+`".`)
}

var needsNoQuotes = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// Spell returns the plainest way to configure a name from the catalog.
//
// pg-boss: contractor.js assertNoSchemaCaseVariant
func Spell(name string) Schema {
	if needsNoQuotes.MatchString(name) {
		return Schema(name)
	}
	return Schema(`"` + name + `"`)
}

// hashed returns the spelling that pg-boss derives its channel and locks from.
//
// pg-boss: tools.js normalizeSchemaName
func (s Schema) hashed() string {
	if name, quoted := s.unquoted(); quoted {
		return string(Spell(name))
	}
	return string(s)
}

// Channel returns the channel of pg-boss's notifications.
//
// pg-boss: plans.js notifyChannelSql
func (s Schema) Channel() string {
	sum := sha256.Sum224([]byte(s.hashed()))
	return "pgboss_" + hex.EncodeToString(sum[:12])
}

// LockKey returns the key of pg-boss's advisory lock for a task.
//
// pg-boss: plans.js advisoryLockKey
func (s Schema) LockKey(database, task string) int64 {
	sum := sha256.Sum224([]byte(database + ".pgboss." + s.hashed() + task))
	return int64(binary.BigEndian.Uint64(sum[:8]))
}

var notAWord = regexp.MustCompile(`\W`)

// Check refuses a name that is not safe in every place where it is written into SQL.
//
// pg-boss: attorney.js assertPostgresObjectName
func (s Schema) Check() error {
	name, quoted := s.unquoted()
	problem := quotingProblem(name)
	remedy := ` Pass it quoted to use it verbatim: schema: '"` + name + `"'`
	if problem != "" {
		remedy = " Quoting will not help: a quoted name " + problem + "."
	}
	switch {
	case name == "":
		return errs.Assert("Name cannot be empty")
	case len(name) > 50:
		return errs.Assert("Name cannot exceed 50 bytes")
	case quoted && problem != "":
		return errs.Assert("Quoted name %s", problem)
	case quoted:
		return nil
	case notAWord.MatchString(name):
		return errs.Assert("Schema name %q can only contain alphanumeric characters or underscores when unquoted.%s", name, remedy)
	case name[0] <= '9':
		return errs.Assert("Schema name %q cannot start with a number when unquoted.%s", name, remedy)
	}
	return nil
}

// pg-boss: attorney.js quotedNameProblem
func quotingProblem(name string) string {
	for _, banned := range []struct{ character, words string }{
		{`"`, "double quotes"}, {`'`, "single quotes"}, {"%", "percent signs"}, {"$", "dollar signs"}, {".", "periods"}, {`\`, "backslashes"},
	} {
		if strings.Contains(name, banned.character) {
			return "cannot contain " + banned.words
		}
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == 0x7f }) {
		return "cannot contain control characters"
	}
	return ""
}
