package queue

// addition (file): Sample

import (
	"cmp"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/run/trouble"
)

// explain returns the Cause and the Advice for a diagnosis's verdict.
func (s series) explain(d Diagnosis) (cause, advice string) {
	last := s[len(s)-1]
	switch d.Verdict {
	case VerdictPaused:
		return "", "No job is handed out. Resume the queue when its jobs should run."
	case VerdictUnclaimed, VerdictAbandoned:
		if last.Abandoned == 0 {
			return "", "Start a worker on this queue or, if these are dead letters, redrive them. If one is running, check its labels and priorities."
		}
		return fmt.Sprintf("%s left active by a process that has died", jobCount(last.Abandoned)),
			"Start a worker if none is left. Such a job is retried when it expires; to run it sooner, cancel it and resume it."
	case VerdictKeyHeld:
		return explainHeldKey(last)
	case VerdictStranded:
		return explainStranded(last)
	case VerdictFailing:
		return last.CommonError, fmt.Sprintf("%.0f%% of the latest jobs failed. Mend the cause, and then retry them or redrive their dead letters.", 100*d.FailureShare)
	case VerdictLimited:
		switch s.limit() {
		case maxSizeLimit:
			return maxSizeLimit, "The queue is full, and refuses new jobs. Add workers, or raise maxSize."
		case trouble.PolicyLimit:
			return trouble.PolicyLimit, "The policy runs one job of a key at a time, so more workers will not help. Use more keys, or see whether the active job is stuck."
		}
		return s.limit(), fmt.Sprintf("Jobs wait for the queue's %s, so more workers will not help. Raise it, or send fewer jobs.", s.limit())
	case VerdictStarved:
		return "", fmt.Sprintf("Jobs of a higher priority keep passing job %s. Add a worker with a MaxPriority, or add workers.", last.Oldest)
	case VerdictWorkersWait:
		return "", "Workers are idle while jobs are ready. Make them Continuous or Eager, or raise their batch size or group concurrency."
	case VerdictDraining:
		if d.TimeToDrain != nil {
			return "", fmt.Sprintf("Wait about %v, or add workers.", d.TimeToDrain.Round(time.Second))
		}
		return "", "Wait, or add workers."
	case VerdictFallingBehind:
		if d.WorkersNeeded > last.Workers {
			return "", fmt.Sprintf("Add workers: it takes %d to keep up, and there are %d.", d.WorkersNeeded, last.Workers)
		}
		return "", "Add workers, or make the jobs quicker. If one has been active for long, its handler may be stuck."
	}
	return "", ""
}

func explainHeldKey(s Sample) (cause, advice string) {
	cause = fmt.Sprintf("key %.200q, by job %s", s.HeldKey, s.Holder)
	if s.HolderState == StateFailed {
		return cause, fmt.Sprintf("That job has failed, and held keys keep %s waiting. Retry it or delete it.", jobCount(s.Held))
	}
	return cause, fmt.Sprintf("That job waits to run again, and held keys keep %s waiting. Wait for it, or cancel it.", jobCount(s.Held))
}

func explainStranded(s Sample) (cause, advice string) {
	cause = fmt.Sprintf("parent %s in %s (%s)", s.Parent.ID, s.Parent.Name, cmp.Or(s.ParentState, "deleted"))
	if s.Parent.ID == "" {
		cause = fmt.Sprintf("the parent of job %s (deleted)", s.StrandedJob)
	}
	wayOut := map[State]string{
		StateFailed:    "Retry the parent itself, since a redrive makes another job. Or cancel what waits for it.",
		StateCancelled: "Resume the parent, or cancel what waits for it.",
		"":             "Cancel what waits for it, or have the dashboard run that without its parents.",
	}[s.ParentState]
	return cause, fmt.Sprintf("%s cannot start, nor can any that wait for those. %s", jobCount(s.Stranded), wayOut)
}

func jobCount(n int) string {
	if n == 1 {
		return "1 job"
	}
	return fmt.Sprintf("%d jobs", n)
}
