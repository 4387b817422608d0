// This stands in for main.go and roles.go when a child is built against the last release.
package main

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func main() { playIfChild() }

func (*child) configure(*queue.Config, *queue.StopOptions) {}

func (c *child) act(running context.Context) error {
	if err := c.work(context.Background()); err != nil {
		return err
	}
	supervised := make(chan struct{})
	go func() {
		defer close(supervised)
		for ; running.Err() == nil; sleep(running, 2*time.Second) {
			for _, name := range plainlyWorked() {
				c.failed(c.Supervise(running, name))
			}
		}
	}()
	c.produce(running, singles())
	<-supervised
	return nil
}
