package attorney

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/errs"
)

// QueueName checks the name of a queue.
//
// pg-boss: attorney.js assertQueueName
func QueueName(name string) error {
	if name == "" {
		return errs.Assert("Name is required")
	}
	return ObjectName("Name", name)
}

// ObjectName checks the characters of a name or a key.
//
// pg-boss: attorney.js assertObjectName
func ObjectName(label, name string) error {
	for i := range len(name) {
		switch c := name[i]; {
		case c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', c >= '0' && c <= '9', c == '_', c == '.', c == '-', c == '/':
		default:
			return errs.Assert("%s can only contain alphanumeric characters, underscores, hyphens, periods, or forward slashes", label)
		}
	}
	return nil
}

// Required refuses an empty argument with message.
//
// engine: Go has no assert, and its empty string stands for a missing argument.
func Required(value, message string) error {
	return assertAll(assertion{value != "", message})
}

// Text refuses what Postgres cannot hold in a text parameter.
//
// engine: SQLite would store text that Postgres refuses.
func Text(values ...string) error {
	for _, value := range values {
		if strings.IndexByte(value, 0) >= 0 {
			return errs.SQLState(errs.CodeBadEncoding, `invalid byte sequence for encoding "UTF8": 0x00`)
		}
		if !utf8.ValidString(value) {
			return errs.SQLState(errs.CodeBadEncoding, `invalid byte sequence for encoding "UTF8" in %q`, value)
		}
	}
	return nil
}

// jsonText is Text for the values that pg-boss sends inside JSON, where a NUL gets another error.
//
// engine: SQLite would store text that Postgres refuses.
func jsonText(values ...string) error {
	for _, value := range values {
		if strings.IndexByte(value, 0) >= 0 {
			return errs.SQLState(errs.CodeBadEscape, "unsupported Unicode escape sequence")
		}
	}
	return Text(values...)
}

var uuidInput = regexp.MustCompile(`^(?i:\{[0-9a-f]{4}(-?[0-9a-f]{4}){7}\}|[0-9a-f]{4}(-?[0-9a-f]{4}){7})$`)

// UUID returns the canonical form of any spelling of a uuid that Postgres takes.
//
// pg-boss: attorney.js isUuid
// pg-boss: plans.js canonicalUuid
func UUID(id string) (string, error) {
	if isCanonicalUUID(id) {
		return id, nil
	}
	if !uuidInput.MatchString(id) {
		return "", cmp.Or(Text(id), error(errs.SQLState(errs.CodeBadText, `invalid input syntax for type uuid: "%s"`, id)))
	}
	hex := strings.ToLower(strings.NewReplacer("{", "", "}", "", "-", "").Replace(id))
	return strings.Join([]string{hex[:8], hex[8:12], hex[12:16], hex[16:20], hex[20:]}, "-"), nil
}

// pg-boss: plans.js canonicalUuid
func isCanonicalUUID(id string) bool {
	if len(id) != 36 {
		return false
	}
	for i := range len(id) {
		c := id[i]
		if i == 8 || i == 13 || i == 18 || i == 23 {
			if c != '-' {
				return false
			}
		} else if (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return true
}

// ListLimit returns the size of a page that a method lists.
//
// pg-boss: attorney.js assertListLimit
func ListLimit(method string, limit Number) (int, error) {
	if !limit.whole() || !limit.within(1, 100_000) {
		return 0, errs.Assert("%s: limit must be an integer between 1 and 100000", method)
	}
	return limit.Or(1000).Int(), nil
}

// AfterID returns the canonical id after which a page starts, or "" for the first page. Label names the option.
//
// pg-boss: attorney.js assertListAfter, assertListAfterRow
func AfterID(method, label, after string) (string, error) {
	if after == "" {
		return "", nil
	}
	id, err := UUID(after)
	if err != nil {
		return "", errs.Assert("%s: %s must be a uuid", method, label)
	}
	return id, nil
}

// AfterIsGone refuses a page that starts after a deleted row.
//
// pg-boss: manager.js findJobs
func AfterIsGone(method string) error {
	return errs.Assert("%s: after names a row that no longer exists", method)
}
