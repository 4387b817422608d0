package schedules

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
)

// TestMain moves the machine's zone, on which no answer may depend.
func TestMain(m *testing.M) {
	time.Local = time.FixedZone("far from UTC", 13*3600+45*60)
	os.Exit(m.Run())
}

func TestCorpus(t *testing.T) {
	for _, c := range decodeLines(t, readFile(t, "../testdata/schedules.jsonl")) {
		t.Run(c.Kind, func(t *testing.T) {
			got, err := c.preview()
			switch verdict := c.judge(got, err); {
			case verdict == sameTimes, verdict == sameRefusal, verdict == neverMatches:
			case verdict == unsupported && c.Kind == "rrule-rscale":
			default:
				t.Errorf("%q in %q: got %v, %v; want %v, %s", c.Expr, c.TZ, got, err, c.Want, c.Error)
			}
		})
	}
}

func TestCron(t *testing.T) { compare(t, exchanges(t, "cron.jsonl", cronEdges(), randomCron)) }

func TestCronAtChanges(t *testing.T) {
	compare(t, exchanges(t, "changes.jsonl", changeEdges(), randomCronAtChange))
}

func TestRules(t *testing.T) { compare(t, exchanges(t, "rules.jsonl", ruleEdges(), randomRule)) }

// pg-boss's times here do not match the expression: an hour that it leaves out, and a missed hour.
func TestMistakesNotCopied(t *testing.T) {
	asked := slices.Concat(
		edges("", "America/New_York", "2026-03-08T05:30:00Z", "0 0-2,4-23 * * *"),
		edges("", "UTC", "2026-01-14T09:00:00Z", "DTSTART:20260114T090000Z\nRSCALE=GREGORIAN;FREQ=MINUTELY;INTERVAL=2;BYMINUTE=10"),
	)
	asked[0].Count, asked[1].Count = 26, 2
	lastTimes := [][2]string{{"260309T070000", "260309T080000"}, {"260114T111000", "260114T101000"}}
	for i, c := range exchanges(t, "mistakes.jsonl", asked, nil) {
		got, err := c.preview()
		if err != nil {
			t.Fatal(err)
		}
		if last := [2]string{brief(c.Want)[c.Count-1], brief(got)[c.Count-1]}; last != lastTimes[i] {
			t.Errorf("%q: pg-boss's last time and ours are %s, want %s", c.Expr, last, lastTimes[i])
		}
	}
}

// The verdicts. All but the first two are differences that docs/recurrence.md lists.
const (
	sameTimes    = "same times"
	sameRefusal  = "same refusal"
	neverMatches = "neither finds a time"
	searchesOn   = "pg-boss gives up and we answer"
	goesBack     = "pg-boss goes back in time"
	redraws      = "we draw H again"
	unsupported  = "unsupported"
)

var (
	// ownWords begin the messages that are pg-boss's and not its libraries'.
	ownWords = regexp.MustCompile(`^(rrule |Unsupported (part|property|value in) |Unknown or unsupported time zone|cron expression must|count must)`)
	gaveUp   = regexp.MustCompile(`^Maximum (iterations|candidate)|loop limit exceeded`)
	// unsupportedForms are other calendars and their leap months, fractions of a second, and SystemV zones.
	unsupportedForms = regexp.MustCompile(`(?i)RSCALE=|BYMONTH=[\d,]*L|T[\d:]+[.,]0*[1-9]|SystemV/`)
)

func (c exchange) preview() ([]time.Time, error) {
	rule, err := recurrence.Parse(c.Expr, c.TZ, "")
	if err != nil {
		return nil, err
	}
	return rule.Preview(c.From, c.Count)
}

// judge returns the verdict on our answer, or "" if it is wrong. An edge whose kind is a verdict must get that one.
func (c exchange) judge(got []time.Time, err error) string {
	if err != nil && !errors.Is(err, errs.ErrInvalid) || !ascendsFrom(c.From, got) {
		return ""
	}
	atLimit := err != nil && strings.Contains(err.Error(), "search limit")
	switch {
	case err == nil && c.Error == "" && slices.EqualFunc(got, c.Want, time.Time.Equal):
		return sameTimes
	case err != nil && c.isRefusal(err):
		return sameRefusal
	case len(got) == 0 && (err == nil || atLimit) && gaveUp.MatchString(c.Error):
		return neverMatches
	case err == nil && gaveUp.MatchString(c.Error):
		return searchesOn
	case err == nil && !ascendsFrom(c.From, c.Want):
		return goesBack
	case c.Unlucky:
		return redraws
	case err != nil && unsupportedForms.MatchString(strings.ReplaceAll(c.Expr, "RSCALE=GREGORIAN;", "")+c.TZ):
		return unsupported
	}
	return ""
}

func (c exchange) isRefusal(err error) bool {
	if ownWords.MatchString(c.Error) {
		// The corpus has no codes.
		return err.Error() == c.Error && (errs.Code(err) == c.Code || c.Code == "" && c.Kind != "")
	}
	ours := strings.HasPrefix(err.Error(), "Invalid ") || strings.HasPrefix(err.Error(), "Constraint error, got ")
	return c.Error != "" && !gaveUp.MatchString(c.Error) && ours && errs.Code(err) == ""
}

func ascendsFrom(from time.Time, times []time.Time) bool {
	for _, next := range times {
		if !next.After(from) {
			return false
		}
		from = next
	}
	return true
}

func compare(t *testing.T, answers []exchange) {
	t.Helper()
	tally := map[string]int{}
	for _, c := range answers {
		got, err := c.preview()
		verdict := c.judge(got, err)
		if verdict == "" || c.Kind != "" && c.Kind != verdict {
			t.Errorf("%q in %q from %s: %s\n got %s %v\nwant %s %s", c.Expr, c.TZ, c.From.Format(time.RFC3339Nano), verdict, brief(got), err, brief(c.Want), c.Error)
		}
		tally[verdict]++
	}
	t.Log(tally)
}

func brief(times []time.Time) []string {
	var texts []string
	for _, at := range times {
		texts = append(texts, at.UTC().Format("060102T150405"))
	}
	return texts
}
