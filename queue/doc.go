// Package queue is pg-boss's job queue, with pg-boss's names, options, defaults, results and errors.
//
// A [Boss] is made from an [Engine], such as sqlite.File, and started. It creates queues, sends jobs, and works them
// with a [Handler]:
//
//	boss, err := queue.New(sqlite.File("jobs.db", nil), nil)
//	err = boss.Start(ctx, nil)
//	defer boss.Stop(context.WithoutCancel(ctx), nil)
//	err = boss.CreateQueue(ctx, "email", nil)
//	id, err := boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil)
//	_, err = boss.Work(ctx, "email", queue.Handle(deliver), &queue.WorkOptions{Continuous: true})
//
// # Delivery
//
// A job that Send has acknowledged is never lost, and runs at least once if a worker takes it within the queue's
// Retention, 14 days by default. It runs again if its handler fails, outlives
// its expiration or dies with the process, until its retries are used up, so a handler should be safe to repeat.
// The writes of a [HandleTx] handler commit together with its job's completion, and so happen exactly once.
//
// # Conventions
//
// Options come last and may be nil. A zero field means the default. Where zero is itself a valid setting the field is a
// pointer, as in RetryLimit: new(0). Durations that pg-boss keeps in seconds must be whole seconds. A write that
// returns an error did not happen, also when its context ended. The exceptions are Publish and the bulk deletes, which
// can succeed in part, and a commit whose outcome is unknown: a failed sync or a lost file on SQLite, a lost connection
// on Postgres. Errors match the sentinels with errors.Is, and carry pg-boss's message and code, and often a hint, in an
// [*Error].
//
// # Caveats
//
// A worker fetches once every two seconds, as pg-boss's does, unless [WorkOptions].Continuous is set. The job of a
// process that crashes stays active until its expiration, 15 minutes by default, unless it has a heartbeat.
// [Config].Eager removes both waits. These rules, inherited from pg-boss, may also surprise:
//
//   - A SingletonKey alone removes no duplicates. That takes a [Policy] or a SingletonSlot.
//   - [PolicyStately] drops a retry if its key already has one.
//   - A list stops at 1,000 items, with no error, unless its options say otherwise.
//   - [Boss.UpdateQueue] ignores a queue that does not exist.
//   - A dead letter in a queue with [PolicyKeyStrictFIFO] is never fetched.
//   - Redriving a failed parent does not unblock its children in a flow.
package queue
