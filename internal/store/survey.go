package store

// addition (file): Continuous, Await

import (
	"context"
	"encoding/json"
	"slices"
	"time"
)

// Surveying looks at many queues at once, for far less than asking each.
type Surveying interface {
	// Survey leaves out the queues that can give no job until something is written to them. It takes no lock.
	Survey(ctx context.Context, names []string) ([]Outlook, error)
	// EndedJobs returns the indexes in jobs of those that have finished, or do not exist.
	EndedJobs(ctx context.Context, jobs JobKeys) ([]int64, error)
	// ActiveAmong returns the Standing of each active job, by its index in jobs.
	ActiveAmong(ctx context.Context, jobs JobKeys) (map[int]Standing, error)
}

// JobKeys are pairs of a queue's name and a job's id.
type JobKeys [][2]string

// JSON returns the pairs as an array of arrays.
func (keys JobKeys) JSON() string {
	text, _ := json.Marshal(keys) // strings always encode
	return string(text)
}

// Outlook is what a fetch from a queue can expect.
type Outlook struct {
	Name string
	// Ready is set if a job is due. A limit or a filter may still keep it from a fetch.
	Ready bool
	// NextDue is when a job falls due by this process's clock, if any is yet to.
	NextDue time.Time
}

// Expect notes that a job falls due after some time, which may have passed.
func (o *Outlook) Expect(now time.Time, after time.Duration) {
	if after <= 0 {
		o.Ready = true
	} else {
		o.NextDue = earlier(o.NextDue, now.Add(after))
	}
}

// FewQueues is the most queues for which probing each is quicker than narrowing the list first.
const FewQueues = 16

// WorthProbing narrows names to those that may have jobs. withJobs lists up to limit of the database's queues that do.
func WorthProbing(names []string, withJobs func(limit int) ([]string, error)) ([]string, error) {
	if len(names) <= FewQueues {
		return names, nil
	}
	listed, err := withJobs(len(names))
	if err != nil || len(listed) == len(names) {
		return names, err
	}
	slices.Sort(listed)
	var worth []string
	for _, name := range names {
		if _, found := slices.BinarySearch(listed, name); found {
			worth = append(worth, name)
		}
	}
	return worth, nil
}
