//go:build linux

// Powercut runs senders and workers on a file system that it cuts off with no flush, again and again, and checks that
// nothing acknowledged is lost. It needs root, for an ext4 image of its own on a loop device.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"

	"github.com/liteboss/liteboss/queue/sqlite"
)

// plan is what a run is asked to do.
type plan struct {
	cuts        int
	synchronous sqlite.Synchronous
	seed        uint64
}

func main() {
	playIfChild()
	var p plan
	flag.IntVar(&p.cuts, "cuts", 200, "the number of cuts")
	flag.Uint64Var(&p.seed, "seed", rand.Uint64(), "the seed of the cuts' timing")
	flag.StringVar((*string)(&p.synchronous), "synchronous", string(sqlite.Full), "FULL, or NORMAL to see the run fail")
	optional := flag.Bool("if-possible", false, "where no loop device can be mounted, say so and succeed")
	flag.Parse()

	if err := possible(); err != nil && *optional {
		fmt.Println("NOT RUN: no power cut was made, since", err)
		return
	} else if err != nil {
		log.Fatal(err)
	}
	log.Println("seed", p.seed)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	result, err := conduct(ctx, p)
	stop()
	fmt.Println(result)
	if err != nil {
		log.Fatal(err)
	}
}
