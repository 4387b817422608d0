package workload

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/queue"
)

// idle measures ten queues with continuous workers and no jobs, and then how soon the first job of another process starts.
func (s *scale) idle() (Result, error) {
	latency := make(chan float64, 1)
	handler := queue.Handle(func(_ context.Context, job *queue.Job[contender.Payload]) error {
		latency <- float64(time.Now().UnixMicro()-job.Data.SentAt) / 1000
		return nil
	})
	for name := range strings.FieldsSeq("q q1 q2 q3 q4 q5 q6 q7 q8 q9") {
		if err := s.boss.CreateQueue(s.ctx, name, nil); err != nil {
			return nil, err
		}
		if _, err := s.boss.Boss.Work(s.ctx, name, handler, &queue.WorkOptions{Continuous: true}); err != nil {
			return nil, err
		}
	}
	time.Sleep(3 * time.Second) // for the watch to back off
	quiet := time.Duration(s.Milliseconds) * time.Millisecond
	cpu, wal := cpuTime(), fileSize(s.Path+"-wal")
	time.Sleep(quiet)
	const frame = 4096 + 24
	result := Result{"cpu": 100 * (cpuTime() - cpu).Seconds() / quiet.Seconds(), "pages": float64((fileSize(s.Path+"-wal") - wal) / frame)}
	s.ready()
	select {
	case result["ms"] = <-latency:
		return result, nil
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// memory gives the peak resident megabytes of a process that fills a backlog, supervises it and works it off.
func (s *scale) memory() (Result, error) {
	if err := s.fill("q", queue.JobInsert{}); err != nil {
		return nil, err
	}
	if err := s.boss.Supervise(s.ctx, ""); err != nil {
		return nil, err
	}
	if err := s.boss.Work(s.ctx, s.Jobs, false, func(contender.Payload) {}, func() {}); err != nil {
		return nil, err
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return nil, fmt.Errorf("measuring memory needs Linux: %w", err)
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	kilobytes, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return Result{"MB": kilobytes / 1000}, err
}
