// Uploader copies files to a folder as a desktop app would upload them. Quit it or kill it at any
// point, and the next run goes on from the last part that was stored.
//
//	go run ./examples/uploader -to backup film.mp4 photo.jpg
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	database := flag.String("db", "uploader.db", "the app's database")
	to := flag.String("to", "uploaded", "the folder that stands in for a server")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *database, *to, flag.Args())
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}

// run adds the files, and waits for them and for those that earlier runs left.
func run(ctx context.Context, database, to string, files []string) (err error) {
	app, err := open(ctx, database, folder(to), nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, app.close()) }()

	for _, file := range files {
		if err := app.add(ctx, file); err != nil {
			return err
		}
	}
	return app.wait(ctx, os.Stdout)
}
