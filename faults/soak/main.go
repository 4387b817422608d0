//go:build unix

// Soak runs producers, workers and supervisors as processes on one database, while it kills, freezes and stops them at
// random. It then checks their journals against the jobs that the database holds. docs/reliability.md lists the checks.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func main() {
	playIfChild()
	var p plan
	flag.StringVar(&p.Database.Address, "db", os.Getenv(pgtest.Variable), "a new file, or a Postgres URL (default: a file in the run's folder)")
	flag.BoolVar(&p.LastRelease, "last-release", true, "add a process of the last release")
	flag.IntVar(&p.Kills, "kills", 1000, "the number of kills")
	flag.IntVar(&p.Jobs, "jobs", 1_000_000, "the least number of acknowledged jobs")
	flag.IntVar(&p.Batch, "batch", 1000, "the jobs of the bulk queue that are sent or worked at once")
	flag.DurationVar(&p.BusyTimeout, "busy-timeout", 0, "how long a call waits for the lock (default: the engine's)")
	flag.DurationVar(&p.Pause, "pause", 500*time.Millisecond, "the least mean time between two faults")
	flag.DurationVar(&p.Expiry, "expiry", 2*time.Second, "the jobs' expiration, in whole seconds")
	flag.BoolVar(&p.Heartbeats, "heartbeats", true, "recover one queue's jobs by heartbeat alone")
	flag.Uint64Var(&p.Seed, "seed", rand.Uint64(), "the seed of the faults and the load")
	flag.Parse()

	folder, err := os.MkdirTemp("", "liteboss-soak-")
	if err != nil {
		log.Fatal(err)
	}
	if p.Database.Address == "" {
		p.Database.Address = filepath.Join(folder, "jobs.db")
	} else if strings.Contains(p.Database.Address, "://") {
		p.Database.Schema = fmt.Sprint("soak_", time.Now().Unix())
	}
	log.Printf("seed %d; the journals are in %s, which is kept if the run fails", p.Seed, folder)
	r, err := conduct(context.Background(), p, folder, log.Printf)
	if err != nil {
		log.Fatal(err)
	}
	violations := r.check()
	fmt.Print(r.summary())
	for _, violation := range violations[:min(len(violations), 50)] {
		fmt.Println(violation)
	}
	if fmt.Println("violations:", len(violations)); len(violations) > 0 {
		os.Exit(1)
	}
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
}
