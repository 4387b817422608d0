package store

// addition (file): MemoryBound

import "context"

// Upcoming describes the jobs at the front of a queue.
type Upcoming struct {
	Jobs int
	// Largest is the size of the largest.
	Largest int
}

// Weighing tells how large jobs are without reading them. A size is the bytes of a job's JSON and keys or, where the
// database compresses those, the most that they are likely to be.
type Weighing interface {
	// WeighNextJobs looks at the first limit jobs that are ready, or a few more, whatever their keys, groups and labels.
	WeighNextJobs(ctx context.Context, name string, limit int, ignoreStartAfter bool) (Upcoming, error)
	// WeighJobs sizes, in order, the jobs of a search that has no key or labels. It applies Data only if SearchesData.
	WeighJobs(ctx context.Context, name string, search *JobSearch) ([]int, error)
	// SearchesData reports whether the database applies a search's Data. If not, a search reads every job to test it.
	SearchesData() bool
}

// SizeOf returns the size of one job, or 0 if that cannot be read. The read that follows reports what is wrong.
func SizeOf(ctx context.Context, s Weighing, name, id string) int {
	if sizes, _ := s.WeighJobs(ctx, name, &JobSearch{ID: id, Limit: 1}); len(sizes) > 0 {
		return sizes[0]
	}
	return 0
}

// Size returns the bytes of a job's JSON and keys.
func (j *Job) Size() int {
	return len(j.Data) + len(j.Output) + len(j.SourceOutput) + len(j.SingletonKey) + len(j.GroupID) + len(j.GroupTier)
}
