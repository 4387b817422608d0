package window

import (
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// Ready is a job that is not blocked, as one request sees it.
type Ready struct {
	Place
	StartAfter time.Time
	Key, Group string
	// Labelled is set if it has the request's labels, and KeyBusy if the request's policy has no room for its key.
	Labelled, KeyBusy bool
	// GroupActive counts its group's active jobs, if the request limits them.
	GroupActive int
}

// canGoAhead reports whether fills can judge a request. A FIFO key's next job may be anywhere among the held ones.
func canGoAhead(request *store.FetchRequest) bool {
	return request.Policy != store.KeyStrictFIFO && !request.IgnoreStartAfter && len(request.SkipPrefixes) == 0 && request.Limit <= leadSize
}

// fills reports whether a request is sure to get all its jobs from among those up to edge. In doubt it says no.
func fills(request *store.FetchRequest, ready []Ready, edge Place) bool {
	groupLimit := request.Groups.Default
	for _, limit := range request.Groups.Tiers {
		groupLimit = min(groupLimit, limit)
	}
	limitsKeys, limitsGroups, wanted := request.Policy.LimitsKeys(), request.Groups.Default > 0, request.Limit
	if request.Fill && limitsKeys && limitsGroups {
		wanted *= 2 // a job that is not counted here can take the key of one that is, and the group of another
	}
	ignored := ignoredGroups(request)
	keyTaken, groupTaken := map[string]bool{}, map[string]int{}
	for _, job := range ready {
		if wanted <= 0 || job.after(edge) {
			break
		}
		if !job.Labelled || job.Priority < request.MinPriority || job.Priority > request.MaxPriority ||
			!request.OverdueBy.IsZero() && !job.StartAfter.After(request.OverdueBy) ||
			limitsKeys && (job.KeyBusy || keyTaken[job.Key]) ||
			job.Group != "" && (ignored[job.Group] || limitsGroups && job.GroupActive+groupTaken[job.Group] >= groupLimit) {
			continue
		}
		if wanted--; request.Fill {
			keyTaken[job.Key] = true
			groupTaken[job.Group]++
		}
	}
	return wanted <= 0
}

// ignoredGroups returns the groups that a request passes over, for any tier.
func ignoredGroups(request *store.FetchRequest) map[string]bool {
	ignored := map[string]bool{}
	for _, group := range request.IgnoreGroups {
		ignored[group] = true
	}
	for _, full := range request.FullTiers.Full {
		_, group, _ := strings.Cut(full, ":")
		ignored[group] = true
	}
	return ignored
}
