package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// engineFor returns the engine that the flag --db names. The options count only for Postgres.
func engineFor(db string, options *postgres.Options) (queue.Engine, error) {
	switch {
	case db == "":
		return queue.Engine{}, errors.New("--db is required: the path of a file, :memory: or a postgres:// URL")
	case db == ":memory:":
		return sqlite.Memory(nil), nil
	case strings.HasPrefix(db, "postgres://"), strings.HasPrefix(db, "postgresql://"):
		return postgres.URL(db, options), nil
	}
	return sqlite.File(db, nil), nil
}

// postgresOptions reads those of pg-boss's constructor options that the Postgres engine has.
func postgresOptions(config json.RawMessage) (*postgres.Options, error) {
	var given struct {
		Schema                 string `json:"schema"`
		AllowSchemaCaseVariant bool   `json:"allowSchemaCaseVariant"`
		Max                    int    `json:"max"`
		ConnectMillis          int32  `json:"connectionTimeoutMillis"`
		HeartbeatMillis        int32  `json:"notifyHeartbeatIntervalMs"`
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(config, &given)); ok {
		return nil, fmt.Errorf("%s cannot be this %s", wrong.Field, wrong.Value)
	}
	return &postgres.Options{
		Schema: given.Schema, AllowSchemaCaseVariant: given.AllowSchemaCaseVariant, MaxConnections: given.Max,
		ConnectTimeout:  time.Duration(given.ConnectMillis) * time.Millisecond,
		ListenHeartbeat: time.Duration(given.HeartbeatMillis) * time.Millisecond,
	}, nil
}
