package inspect

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/label"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// A Search goes through queues in the order of their names, and through each one's jobs newest first. It does so in short reads,
// so it holds no lock and no snapshot, and its caller may stop or put it off between any two.
type Search struct {
	// Queues is how many there are to search, and Encrypted counts the jobs that were passed over for want of a key.
	Queues, Encrypted int
	// WithErrors has each job's error read too.
	WithErrors bool

	boss     *queue.Boss
	criteria criteria
	// left begins with the queue that is being searched, and filter is for that one, once it has been needed.
	left   []string
	filter *store.JobFilter
	// at is how far Next has returned the jobs. pending lie between there and end, which is nil after the queue's last job.
	at      store.Position
	pending []store.BrowsedJob
	end     *store.Position
	// length is of the next stretch.
	length int
}

// Found is a job that a search has found.
type Found struct {
	Queue string
	store.BrowsedJob
	// Error is its message, with WithErrors.
	Error string
}

// NewSearch returns a search of the filter's queue or, if it has none, of those named or else of all. It begins at a page, or with "" at the start.
func NewSearch(ctx context.Context, boss *queue.Boss, filter Filter, page string, names ...string) (*Search, error) {
	c, err := filter.read(core.Of(boss).DatabaseNow())
	s := &Search{boss: boss, criteria: c, left: names, length: shortestStretch}
	switch {
	case err != nil:
	case filter.Queue != "":
		_, err = Queue(ctx, boss, filter.Queue)
		s.left = []string{filter.Queue}
	case c.IDs != nil:
		s.left, err = core.StoreOf(boss).QueuesWithJob(ctx, c.IDs[0])
	case names == nil:
		var queues []*queue.Queue
		queues, err = Queues(ctx, boss, nil)
		s.left = column.Mapped(queues, func(q *queue.Queue) string { return q.Name })
	}
	if err != nil {
		return nil, err
	}
	s.Queues, s.left = len(s.left), slices.Sorted(slices.Values(s.left))
	s.beginQueue()
	return s, s.turnTo(page)
}

func (s *Search) beginQueue() {
	if s.at, s.filter = store.FirstPosition(), nil; !s.criteria.until.IsZero() {
		s.at.CreatedOn = s.criteria.until
	}
}

// Done reports whether every job has been looked at.
func (s *Search) Done() bool { return len(s.left) == 0 }

// Progress says how far an unfinished search has come.
func (s *Search) Progress() string {
	progress := s.left[0]
	if s.Queues > 1 {
		progress += fmt.Sprintf(" (queue %d of %d)", s.Queues-len(s.left)+1, s.Queues)
	}
	if s.at != store.FirstPosition() {
		progress += ", back to " + s.at.CreatedOn.UTC().Format("2006-01-02 15:04:05Z")
	}
	return progress
}

// Page returns the cursor from which an unfinished search goes on.
func (s *Search) Page() string { return pageOf(s.left[0], s.at) }

func pageOf(name string, at store.Position) string {
	return fmt.Sprint(at.CreatedOn.UnixMicro(), "_", at.ID, "_", at.Seq, "_", name)
}

// turnTo moves the search to a page's cursor. A cursor of only a time and an id stands for a place in the first queue.
func (s *Search) turnTo(page string) error {
	if page == "" {
		return nil
	}
	parts := strings.SplitN(page, "_", 4)
	if len(parts) == 2 && !s.Done() {
		parts = append(parts, "0", s.left[0])
	}
	refusal := errs.New(errs.ErrInvalid, "", "%q is not a page of jobs", page)
	if len(parts) != 4 {
		return refusal
	}
	createdOn, timeErr := strconv.ParseInt(parts[0], 10, 59)
	seq, seqErr := strconv.ParseInt(parts[2], 10, 64)
	id, idErr := attorney.UUID(parts[1])
	if timeErr != nil || seqErr != nil || idErr != nil && parts[1] != "" {
		return refusal
	}
	i, found := slices.BinarySearch(s.left, parts[3])
	if s.left = s.left[i:]; found {
		s.at = store.Position{CreatedOn: time.UnixMicro(createdOn).UTC(), ID: id, Seq: seq}
	}
	return nil
}

// A search reads more jobs at a time, within these bounds, for as long as its reads are quick.
const (
	shortestStretch, longestStretch = 256, 16384
	quickRead                       = 40 * time.Millisecond
)

// Next makes one or two more reads, and returns the jobs that they find, which may be none.
func (s *Search) Next(ctx context.Context) (found []Found, err error) {
	if len(s.pending) == 0 {
		if err := s.readStretch(ctx); err != nil {
			return nil, err
		}
	}
	some := s.pending[:min(len(s.pending), s.checkedAtOnce())]
	if len(some) > 0 {
		if found, err = s.check(ctx, some); err != nil {
			return nil, err
		}
		s.at, s.pending = some[len(some)-1].Position, s.pending[len(some):]
	}
	if len(s.pending) == 0 && s.end != nil {
		s.at = *s.end
	} else if len(s.pending) == 0 {
		s.left = s.left[1:]
		s.beginQueue()
	}
	return found, nil
}

// fewLabelled is how many jobs may have a label for a search to look at those alone.
const fewLabelled = 5000

// narrow fits the filter to the features of the queue that is being searched. Its IDs are empty if no job there can match.
func (s *Search) narrow(ctx context.Context) (*store.JobFilter, error) {
	c, filter, db := &s.criteria, s.criteria.JobFilter, core.StoreOf(s.boss)
	if filter.Fragment == "" && c.labels == nil && !c.suspended {
		return &filter, nil
	}
	controls, err := store.ControlsOf(ctx, db, s.left[0])
	if controls.Ciphertext || controls.Encrypt {
		filter.Fragment = ""
	}
	if c.labels != nil && !controls.Labelled || c.suspended && !controls.Stepped {
		filter.IDs = []string{}
	}
	for i := 0; i < len(c.labels) && filter.IDs == nil && err == nil; i++ {
		key, value, hasValue := strings.Cut(c.labels[i], "=")
		var ids []string
		ids, err = store.TablesOf[label.Tables](db).SomeLabelledJobs(ctx, s.left[0], key, map[bool]*string{true: &value}[hasValue], fewLabelled)
		if len(ids) < fewLabelled {
			filter.IDs = append([]string{}, ids...)
		}
	}
	return &filter, err
}

func (s *Search) readStretch(ctx context.Context) (err error) {
	if s.filter == nil {
		if s.filter, err = s.narrow(ctx); err != nil {
			return err
		}
	}
	if s.end = nil; s.filter.IDs != nil && len(s.filter.IDs) == 0 {
		return nil
	}
	began := time.Now()
	stretch, err := core.StoreOf(s.boss).BrowseJobs(ctx, s.left[0], s.filter, s.at, s.length)
	s.pending, s.end = stretch.Jobs, stretch.End
	// Where nearly all match, the time went into finding them, and shorter stretches would only repeat that.
	if took := time.Since(began); s.end != nil && (took < quickRead || len(s.pending) >= s.length || s.length < 4*shortestStretch) {
		s.length = min(2*s.length, longestStretch)
	} else if took > 4*quickRead {
		s.length = max(s.length/2, shortestStretch)
	}
	return err
}

// Listing is a page of a search.
type Listing struct {
	Jobs []Found
	// Next is the page after it, or "". Unfinished is set if time ran out before this one was full.
	Next       string
	Unfinished bool
}

// List finds up to limit jobs, for as long as goOn allows.
func (s *Search) List(ctx context.Context, limit int, goOn func() bool) (l Listing, _ error) {
	for first := true; !s.Done(); first = false {
		if !first && !goOn() {
			l.Next, l.Unfinished = s.Page(), len(l.Jobs) < limit
			break
		}
		found, err := s.Next(ctx)
		if err != nil {
			return l, err
		}
		if l.Jobs = append(l.Jobs, found...); len(l.Jobs) > limit {
			last := l.Jobs[limit-1]
			return Listing{Jobs: l.Jobs[:limit], Next: pageOf(last.Queue, last.Position)}, nil
		}
	}
	return l, nil
}

// For returns a goOn function that is true until span has passed.
func For(span time.Duration) func() bool {
	deadline := time.Now().Add(span)
	return func() bool { return time.Now().Before(deadline) }
}
