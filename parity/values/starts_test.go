package values

import (
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
)

// pg-boss answers in UTC. Our side runs in a zone far from it, which must not matter.
func TestMain(m *testing.M) {
	time.Local = time.FixedZone("far", -(9*60+30)*60)
	os.Exit(m.Run())
}

func resolve(t *testing.T, now, text string) (time.Time, error) {
	t.Helper()
	sent, err := time.Parse(time.RFC3339, now)
	if err != nil {
		t.Fatal(err)
	}
	start, err := starttime.Parse(text)
	if err != nil {
		return time.Time{}, err
	}
	return start.Resolve(sent.Local())
}

func TestStartAfterCorpus(t *testing.T) {
	type line struct {
		Kind, Now, Stored string
		StartAfter        json.RawMessage
		Error             *refusal
	}
	for _, c := range readLines[line](t, "../testdata/start-after.jsonl") {
		t.Run(c.Kind, func(t *testing.T) {
			// pg-boss spells out a positive number, and ignores any other.
			text := string(c.StartAfter)
			switch text[0] {
			case '"':
				text = decode[string](t, c.StartAfter)
			case '-':
				text = "0"
			}
			got, err := resolve(t, c.Now, text)
			if !sameRefusal(err, c.Error) || err == nil && got.Format("2006-01-02 15:04:05.999999-07") != c.Stored {
				t.Errorf("%q: got %v, %v; want %s, %v", text, got, err, c.Stored, c.Error)
			}
		})
	}
}

func TestStartTimes(t *testing.T) {
	var same, refused, unsupported int
	starts := subject{recording: "starts.jsonl", edges: edgeStarts(), random: randomStart, recorded: 300}
	for _, c := range starts.exchanges(t) {
		got, err := resolve(t, c.Now, *c.StartAfter)
		switch {
		case errors.Is(err, errs.ErrUnsupportedStartAfter) && c.Error == nil && mayBeUnsupported(*c.StartAfter, decode[string](t, c.Want)):
			unsupported++
		case err != nil && sameRefusal(err, c.Error):
			refused++
		case err == nil && c.Error == nil && strconv.FormatInt(got.UnixMicro(), 10) == decode[string](t, c.Want):
			same++
		default:
			t.Errorf("%q at %s: got %d, %v; want %s, %v", *c.StartAfter, c.Now, got.UnixMicro(), err, c.Want, c.Error)
		}
	}
	t.Logf("%d same times, %d same refusals, %d unsupported", same, refused, unsupported)
}

// The abbreviations in pg_timezone_abbrevs, by whether they stand for one offset.
//
//nolint:misspell // one is Tahiti's
const (
	fixedZones = `acdt acsst acst act acwst adt aedt aesst aest aft akdt akst almst almt amt ast awsst awst azost azot
		bdst bdt bnt bort bot bra brst brt bst btt cadt cast cct cdt cest cet cetdst chadt chast chut clst
		cot cst cxt ddut eat edt eest eet eetdst egst egt est fet fjst fjt fnst fnt galt gamt gft gilt gmt
		hkt hst ict idt irt ist jayt jst kdt kgst kst lhst ligt mart mdt mest mesz met metdst mez mht mmt
		mpt msd mst must mut mvt myt ndt nft npt nst nzdt nzst nzt pdt pet pgt pht pkst pkt pmdt pmst pont
		pst pwt pyst ret sadt sast sct taht tft tjt tot trut tvt uct ulast ut utc uyst uyt uzst uzt vut
		wadt wakt wast wat wdt wet wetdst wft wgst wgt xjt yapt yekst z zulu`
	movingZones = `amst anast anat arst art azst azt ckt clt davt easst east fkst fkt gest get gyt iot irkst irkt kgt
		kost krast krat lhdt lint lkt magst magt mawt msk novst novt nut omsst omst petst pett pyt sgt tkt
		tmt ulat vet vlast vlat volt yakst yakt yekt`
)

// unsupportedForms are those that docs/values.md lists: a relative day, an abbreviation whose offset
// has moved, and a POSIX zone with summer time.
var unsupportedForms = regexp.MustCompile(relativeDay.String() + `|` +
	`(^|[^a-z])(` + strings.Join(strings.Fields(movingZones), "|") + `)([^a-z]|$)|` +
	`[a-z][/_.:]*[+-]?\d[\d:]*[a-z/_.]`)

// mayBeUnsupported reports whether a text that pg-boss stores at so many Unix microseconds is a listed difference.
func mayBeUnsupported(text, micros string) bool {
	stored, finite := new(big.Int).SetString(micros, 10)
	tooLate := big.NewInt(time.Date(294_001, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro())
	return !finite || stored.Cmp(tooLate) >= 0 || unsupportedForms.MatchString(text)
}

func edgeStarts() []exchange {
	texts := []string{
		"", "1\x00", "1 day\u00a0", "1 mm", "1 microsecondsx", "1 timezone", "5 ago", "1 day ago ago", "1 at 2 days",
		"1:00 1.5 days", "1.5 days 1:00", "1:2.5", "0.0000005", "0.0000015", "1.5 s 1 ms", "1-12", "-1-11",
		"infinity", "-infinity", "1 year infinity",
		"2147483647 days", "2147483648 days", "-2147483648 days ago", "178956971 years", "9223372036854775807 us",
		"9223372036854775808 us", "2562047788:00:54.775807", "2562047788:00:54.775808", "-6738 years", "-6740 years",
		"291974 years", "291975 years", "292251 years", "300000 years -100000000 days",
		"2147483647 mons 2147483647 days 9223372036854775807 us",
		"1" + strings.Repeat(" at", 24), "1" + strings.Repeat(" at", 25), strings.Repeat("0", 255), strings.Repeat("0", 256),
		"2026-03-01 08:00:00." + strings.Repeat("0", 132), "2026-03-01T08:00:00." + strings.Repeat("0", 128),
		"2026-03-01T08:00:00." + strings.Repeat("0", 129),
		"P00010203T040506", "P1-2-3T4:5:6", "P1e1D", "P0x10Y", "P1e16Y", "P-infY", "P1e-400D", "PT040506.7",
		"4714-11-24 00:00 BC Z", "4714-11-23 23:59:59 BC Z", "294000-12-31 23:59:59.999999Z", "294001-01-01Z", "294277-01-01Z",
		"2026-03-01 24:00", "2026-03-01 24:00:01", "2026-03-01T0875Z", "2026-060Z", "J2461101.5Z", "3/1/69Z", "3/1/70Z",
		"2026-03-01 allballs", "2026-03-01 12:00 est dst", "2026-03-01 12:00 edt dst", "2026-03-01 12:00 Local", "2026-03-01 12:00 localtime",
		"2011-12-30 12:00 Pacific/Apia", "2026-04-05 01:45 australia/lord_howe", "1800-01-01 00:00 America/New_York",
		"tomorrow 08:00Z", "now Z", "2026-03-01 12:00 MSK", "2026-07-01 12:00 abc3def",
	}
	for zone := range strings.FieldsSeq(fixedZones) {
		texts = append(texts, "2026-03-01 "+zone)
	}
	var edges []exchange
	for _, text := range texts {
		edges = append(edges, exchange{Now: "2026-01-31T10:17:23.456Z", StartAfter: &text})
	}
	return edges
}
