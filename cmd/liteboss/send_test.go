package main

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func (s *shell) payloads() (texts []string) {
	s.t.Helper()
	for _, job := range s.jobs() {
		texts = append(texts, string(job.Data))
	}
	slices.Sort(texts)
	return texts
}

func TestAFileAsPeopleSaveItGivesTheSameJobs(t *testing.T) {
	t.Parallel()
	want := []string{`{"n":12345678901234567890}`, `{"to":"Zoë 😀"}`}
	lines := want[0] + "\n" + want[1] + "\n"
	encoded := func(e encoding.Encoding, text string) string {
		text, _ = e.NewEncoder().String(text)
		return text
	}
	for name, content := range map[string]string{
		"clean":             lines,
		"no last newline":   strings.TrimSpace(lines),
		"byte order mark":   "\ufeff" + lines,
		"joined files":      "\ufeff" + want[0] + "\n\ufeff" + want[1],
		"CRLF":              strings.ReplaceAll(lines, "\n", "\r\n") + "\x1a",
		"CR":                strings.ReplaceAll(lines, "\n", "\r"),
		"blank lines":       "\n \t\n" + strings.ReplaceAll(lines, "\n", "  \n\n"),
		"UTF-16":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.ReplaceAll(lines, "\n", "\r\n")),
		"UTF-16 big-endian": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), lines),
		"UTF-16, no mark":   encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), lines),
		"UTF-32":            encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), lines),
		"an array":          "[" + want[0] + "," + want[1] + "]",
		"an indented array": "\ufeff[\r\n  " + want[0] + ",\r\n  " + want[1] + "\r\n]\r\n",
	} {
		s := newShell(t)
		s.run("send q --file", tempFile(t, "jobs.json", content)).want(0, "^Sent 2 jobs to q\n$")
		s.piping(content).run("send q --json").want(0, `^\["[-0-9a-f]+","[-0-9a-f]+"\]\n$`)
		if got := s.payloads(); !slices.Equal(got, []string{want[0], want[0], want[1], want[1]}) {
			t.Errorf("%s gave %v", name, got)
		}
	}
}

func TestOneValueIsOneJob(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.piping("{\n \"a\": 1\n}").run("send q").want(0, "^[-0-9a-f]{36}\n$")
	s.piping("[1,2]").run("send q - --lines").want(0)
	s.run("send q --file", tempFile(t, "one.JSONL", "[3,4]\n")).want(0)
	s.send("[5,6]")
	s.piping("\n").run("send q").want(0, "Sent 0 jobs")
	if got := s.payloads(); !slices.Equal(got, []string{"[1,2]", "[3,4]", "[5,6]", `{"a":1}`}) {
		t.Errorf("got %v", got)
	}
}

func TestABadLineIsNamedAndNothingIsStored(t *testing.T) {
	t.Parallel()
	s, many := newShell(t), strings.Repeat("{}\n", 2500)
	for content, want := range map[string]string{
		"{}\r\n\r\n{oops}\r\n{}": "line 3 is not JSON",
		"{\"a\":1\n{}\n":         "line 1 is not JSON",
		"{},\n{}":                "line 1 is not JSON",
		"{}\n{} {}\n":            "line 2 is not JSON",
		"[\n{},\n{'a':1}\n]":     "line 3 is not JSON",
		"[\n{},\n{}\n":           "line 3 is not JSON",
		"{}\n\"caf\xe9\"\n":      "line 2 is not UTF-8",
		"\xff\xfe{\x00}":         "UTF-16 or UTF-32, but is damaged",
		"{}\n\n\"\\u0000\"\n":    "line 3: .*Unicode",
		"[\n{},\n\n\"\\u0000\"]": "line 4: .*Unicode",
		many + "undefined":       "line 2501 is not JSON",
	} {
		s.piping(content).run("send q").want(exitUsage, "standard input: .*"+want, "Nothing was stored")
	}
	s.piping("1\n2").run("send q --id 00000000-0000-4000-8000-000000000001").want(exitUsage, "--id names one job")
	s.run("queue update q --max-size 1500").want(0)
	s.piping(strings.Repeat("{}\n", 1501)).run("send q").want(exitRefused, "is full", "Nothing was stored")
	if jobs := s.jobs(); len(jobs) > 0 {
		t.Errorf("%d jobs were stored", len(jobs))
	}
	s.piping(strings.Repeat("{}\n", 1500)).run("send q").want(0, "1,500 of 1,500 jobs")
}

func TestWhatAPolicyDropsIsReported(t *testing.T) {
	t.Parallel()
	s := newShell(t, "--policy", "short")
	s.piping("1\n2\n3").run("send q").want(0, "Sent 1 job to q, which dropped 2 more")
	s.run("send q 4").want(exitRefused, "dropped the job")
	s.piping("5").run("send q").want(exitRefused, "dropped the job")
}
