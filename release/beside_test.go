package release_test

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

// shared is a new database for two processes.
type shared struct {
	flags []string
	// payloads returns the text of a queue's payloads and outputs as they are stored.
	payloads func(t *testing.T, name string) []string
}

// newShared returns a Postgres schema if there is a server, and otherwise a SQLite file.
func newShared(t *testing.T) shared {
	in := func(open func(*testing.T) *sql.DB, table string) func(*testing.T, string) []string {
		return func(t *testing.T, name string) []string {
			return column(t, open(t), fmt.Sprintf(`SELECT CAST(data AS TEXT) FROM %s WHERE name = '%s'
				UNION ALL SELECT CAST(output AS TEXT) FROM %[1]s WHERE name = '%[2]s' AND output IS NOT NULL`, table, name))
		}
	}
	if pgtest.Available() {
		url, schema := os.Getenv(pgtest.Variable), pgtest.Schema(t)
		return shared{[]string{"--db", url, "--schema", schema}, in(func(t *testing.T) *sql.DB { return pgtest.Open(t, url) }, schema+".job")}
	}
	path := enginetest.TempFile(t)
	return shared{[]string{"--db", path}, in(func(t *testing.T) *sql.DB { return enginetest.Open(t, path, "busy_timeout(10000)") }, "liteboss_job")}
}

// exchange is two processes of different versions, and a queue's name in JSON. a makes the settings.
type exchange struct {
	*testing.T
	shared
	a, b *process
	q    string
}

// tick moves both clocks.
func (e exchange) tick(seconds int) {
	e.a.do(fmt.Sprint("clock.tick ", seconds*1000))
	e.b.do(fmt.Sprint("clock.tick ", seconds*1000))
}

// on returns a call on the exchange's queue.
func (e exchange) on(method string, args ...string) string {
	return method + " " + strings.Join(append([]string{e.q}, args...), ",")
}

// warm has b use the queue while it is plain, so that what b remembers of it is stale once a changes it.
func (e exchange) warm() {
	e.a.do(e.on("createQueue"))
	id := string(e.b.do(e.on("send", `0`)))
	e.b.want(e.on("fetch"), `[{"data":0}]`)
	e.b.want(e.on("complete", id), `{"affected":1}`)
}

const many = `{"batchSize":9}`

var exchanges = map[string]func(exchange){
	"jobs": func(e exchange) {
		dead := `"dead-` + e.q[1:]
		e.a.do(`createQueue ` + dead)
		e.a.do(e.on("createQueue", `{"retryLimit":1,"deadLetter":`+dead+`}`))
		id := string(e.a.do(e.on("send", `{"n":12345678901234567890}`)))
		e.b.want(e.on("fetch"), `[{"id":`+id+`,"data":{"n":12345678901234567890}}]`)
		e.a.want(e.on("fetch"), `[]`)
		e.b.want(e.on("fail", id), `{"affected":1}`)
		e.a.want(e.on("fetch"), `[{"id":`+id+`,"retryCount":1}]`)
		e.b.want(e.on("fail", `{"id":`+id+`,"retryCount":0}`), `{"affected":0}`)
		e.b.want(e.on("fail", `{"id":`+id+`,"retryCount":1}`, `{"why":"no"}`), `{"affected":1}`)
		e.a.want(e.on("getJobById", id), `{"state":"failed","output":{"why":"no"}}`)
		e.a.want(`redrive `+dead, `1`)
		e.b.want(e.on("fetch"), `[{"data":{"n":12345678901234567890}}]`)
	},
	"maxSize": func(e exchange) {
		e.warm()
		e.a.do(e.on("updateQueue", `{"maxSize":2}`))
		e.b.do(e.on("send", `1`))
		e.a.do(e.on("send", `2`))
		e.b.wantFull(e.on("send", `3`))
		e.a.wantFull(e.on("send", `3`))
		e.b.want(e.on("fetch"), `[{}]`)
		e.a.do(e.on("send", `3`))
		e.b.wantFull(e.on("send", `4`))
		e.b.do(e.on("updateQueue", `{"maxSize":null}`))
		e.a.do(e.on("send", `4`))
		e.b.do(e.on("send", `5`))
		// What was sent while the limit was off counts once it is on again.
		e.a.do(e.on("updateQueue", `{"maxSize":5}`))
		e.b.do(e.on("send", `6`))
		e.a.wantFull(e.on("send", `7`))
		e.b.wantFull(e.on("send", `7`))
	},
	"rateLimit": func(e exchange) {
		e.warm()
		e.tick(10)
		e.a.do(e.on("updateQueue", `{"rateLimit":{"count":2,"perSeconds":10}}`))
		e.b.do(e.on("insert", `[{},{},{},{},{},{},{}]`))
		e.b.want(e.on("fetch"), `[{}]`)
		e.a.want(e.on("fetch", many), `[{}]`)
		e.b.want(e.on("fetch", many), `[]`)
		e.tick(10)
		e.b.want(e.on("fetch", many), `[{},{}]`)
		e.a.want(e.on("fetch", many), `[]`)
		e.b.do(e.on("updateQueue", `{"rateLimit":null}`))
		e.a.want(e.on("fetch"), `[{}]`)
		e.b.want(e.on("fetch", many), `[{},{}]`)
	},
	"window": func(e exchange) {
		const key = `{"singletonKey":"k"}`
		e.warm()
		e.a.do(e.on("updateQueue", `{"windowSeconds":10}`))
		e.b.do(e.on("send", `1`, key))
		e.tick(6)
		e.a.do(e.on("send", `2`, key))
		e.tick(6)
		e.a.want(e.on("fetch", many), `[]`)
		e.b.want(e.on("fetch", many), `[]`)
		e.tick(4)
		e.b.want(e.on("fetch", many), `[{},{}]`)
		// A job that is held when the setting goes stays held until its window closes.
		e.a.do(e.on("send", `3`, key))
		e.b.do(e.on("updateQueue", `{"windowSeconds":0}`))
		e.a.do(e.on("send", `4`))
		e.b.want(e.on("fetch", many), `[{"data":4}]`)
		e.tick(10)
		e.a.want(e.on("fetch", many), `[{"data":3}]`)
		e.b.do(e.on("send", `5`, key))
		e.a.want(e.on("fetch", many), `[{"data":5}]`)
	},
	"labels": func(e exchange) {
		const eu, us = `{"labels":{"region":"eu"}}`, `{"labels":{"region":"us"}}`
		e.warm()
		id := string(e.a.do(e.on("send", `1`, eu)))
		e.b.do(e.on("send", `2`, us))
		e.a.want(e.on("fetch", us), `[{"data":2,"labels":{"region":"us"}}]`)
		e.b.want(e.on("fetch", us), `[]`)
		e.b.want(e.on("fetch"), `[{"data":1,"labels":{"region":"eu"}}]`)
		e.b.do(e.on("fail", id))
		e.a.want(e.on("fetch", eu), `[{"data":1,"retryCount":1}]`)
		// A queue whose labels have all gone takes new ones.
		e.b.do(e.on("deleteAllJobs"))
		e.a.do(e.on("supervise"))
		e.b.do(e.on("supervise"))
		e.a.do(e.on("send", `3`, `{"id":`+id+`}`))
		e.b.want(e.on("findJobs", eu), `[]`)
		e.b.do(e.on("send", `4`, eu))
		e.a.want(e.on("fetch", eu), `[{"data":4,"labels":{"region":"eu"}}]`)
	},
	"encrypt": func(e exchange) {
		e.a.do(e.on("createQueue", `{"encrypt":true}`))
		for _, pair := range [][2]*process{{e.a, e.b}, {e.b, e.a}} {
			sender, worker := pair[0], pair[1]
			id := string(sender.do(e.on("send", `"secret data"`)))
			worker.want(e.on("fetch"), `[{"data":"secret data"}]`)
			worker.do(e.on("complete", id, `{"secret":"output"}`))
			sender.want(e.on("getJobById", id), `{"data":"secret data","output":{"secret":"output"}}`)
		}
		stored := e.payloads(e.T, strings.Trim(e.q, `"`))
		if all := strings.Join(stored, "\n"); strings.Count(all, `"liteboss:aes256gcm:`) != 4 || strings.Contains(all, "secret") {
			e.Errorf("two payloads and two outputs are stored as\n%s", all)
		}
	},
}

var beside = flag.Bool("beside", false, "build the last release, and run it beside this code")

func TestTheLastReleaseSharesADatabaseWithThisCode(t *testing.T) {
	if !*beside {
		t.Skip("builds two commands: run make last-release")
	}
	commands := map[string]string{"released": buildLastRelease(t), "current": buildThisCode(t)}
	for first, second := range map[string]string{"released": "current", "current": "released"} {
		t.Run(first+" starts first", func(t *testing.T) {
			t.Parallel()
			db := newShared(t)
			one := startProcess(t, first, commands[first], db.flags)
			other := startProcess(t, second, commands[second], db.flags)
			for name, play := range exchanges {
				for _, pair := range [][2]process{{*one, *other}, {*other, *one}} {
					a, b := &pair[0], &pair[1]
					t.Run(name+" by "+a.name, func(t *testing.T) {
						a.t, b.t = t, t
						play(exchange{t, db, a, b, fmt.Sprintf(`"%s-%s"`, name, a.name)})
					})
				}
			}
			// Each must also be able to start on what the other has left.
			for _, p := range []*process{one, other, startProcess(t, first, commands[first], db.flags), startProcess(t, second, commands[second], db.flags)} {
				p.want(`detectSchemaDrift`, `{"ok":true}`)
			}
		})
	}
}
