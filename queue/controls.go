package queue

// addition (file): Encryption

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/store"
)

// RateLimit allows at most Count job starts in any span of Per, over all processes. The zero value is no limit.
type RateLimit struct {
	Count int
	Per   time.Duration
}

// given returns a change of the limit, which may be nil, as an option.
//
// addition: RateLimit
func (r *RateLimit) given() (_ *attorney.RateLimit, cleared bool) {
	if r == nil || *r == (RateLimit{}) {
		return nil, r != nil
	}
	return &attorney.RateLimit{Count: attorney.Int(r.Count), Per: attorney.Seconds(r.Per)}, false
}

// Labels are pairs of key and value by which jobs can be selected: at most 32, with keys of up to 128 bytes and values
// of up to 512. A job keeps them through retries, dead letter queues and redrives. They are never encrypted.
type Labels = map[string]string

// Key is an encryption key for queues with [QueueOptions].Encrypt.
type Key struct {
	// ID is stored with what the key encrypts. It is up to 64 letters, digits, underscores, hyphens and dots.
	ID string
	// Secret is 32 random bytes.
	Secret []byte
}

// String leaves out the secret.
func (k Key) String() string { return "key " + k.ID }

func keyring(given []Key) (*encrypt.Keys, error) {
	keys := &encrypt.Keys{}
	for _, key := range given {
		if err := keys.Add(key.ID, key.Secret); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// withControls returns the public form of queues.
//
// addition: Seams
func (b *Boss) withControls(ctx context.Context, queues ...*store.Queue) ([]*Queue, error) {
	controls, err := b.store.GetControls(ctx, column.Mapped(queues, func(queue *store.Queue) string { return queue.Name }))
	if err != nil {
		return nil, err
	}
	return column.Mapped(queues, func(queue *store.Queue) *Queue { return toQueue(queue, controls[queue.Name]) }), nil
}
