package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileDeclaresQueuesAndSchedules(t *testing.T) {
	t.Parallel()
	s, path := newShell(t), filepath.Join(t.TempDir(), "queues.json")
	declare := func(text string) result {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return s.run("declare", path)
	}
	declare("\ufeff" + `{"owner": "shop", "queues": {"mail": {"retryLimit": 5, "maxSize": 9, "deadLetter": "q"}},` + "\r\n" +
		`"schedules": [{"name": "mail", "cron": "0 9 * * *", "data": [1], "options": {"key": "k", "tz": "Asia/Tokyo"}}]}`).want(0)
	s.run("queue show mail --json").want(0, `"retryLimit":5`, `"maxSize":9`, `"deadLetter":"q"`)

	declare("null").want(exitUsage, "requires an object")
	declare("").want(exitUsage, "is not JSON")
	declare(`{"owner": "shop", "schedule": []}`).want(exitUsage, `unknown name "schedule"`)
	declare(`{"queues": {"mail": {"retrylimit": 1}}}`).want(exitUsage, `unknown name "retrylimit" in queues\["mail"\]`)
	declare(`{"queues": ["mail"]}`).want(exitUsage, "queues must be")
	declare(`{"schedules": [{"name": "mail", "cron": "* * * * *", "options": {"zone": 1}}]}`).want(exitUsage, `schedules\[0\].options`)
	declare(`{"owner": "shop", "queues": {"mail": {"policy": "short"}}}`).want(exitRefused, "cannot be changed to short")
	s.run("declare", path+".missing").want(exitFailure, "cannot read")
	s.run("schedule list").want(0, `mail +k +0 9 \* \* \* +Asia/Tokyo .* \[1\]`)

	declare(`{"owner": "shop", "queues": {"mail": null}}`).want(0)
	s.run("queue show mail --json").want(0, `"retryLimit":2`, `"deadLetter":null`)
	s.run("schedule list --json").want(0, `^\[\]\n$`)
}
