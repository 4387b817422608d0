# What liteboss has that pg-boss lacks. Go names one in a mark such as `// addition: Labels`.
Await: Waits for a job to finish, in any process.
Backup: Copies a SQLite database while it is in use, and checks a file's integrity.
Browse: Lists, searches and mends jobs, newest first, for the command and the dashboard.
Claims: Gives each claim a token, and undoes a claim whose jobs never reached their caller.
ClockSteps: Lets upkeep and schedules go on after the clock has gone back.
Command: The liteboss command.
Compact: Gives the space of deleted jobs back to the disk.
Continuous: Has a worker fetch again at once, and wakes an idle one when a job arrives.
Copy: Moves everything from one database to another, on any pair of engines.
Declare: Makes queues and schedules match a declaration.
Delay: Gives a queue's jobs a default start time.
Eager: Acts at once where pg-boss waits for a poll, and fails the attempts of a process that has died.
Encryption: Stores a queue's payloads and outputs as ciphertext.
GroupRateLimit: Bounds how many jobs of each group may start in a span of time.
HandleByName: Gives each queue of a namespace a handler of its own.
HandlerWaits: Keeps a handler's Drain or OffWork from waiting for that same handler.
Health: Tells whether the database can take work.
Hints: Says in Go's terms what to do about an error.
History: Keeps a record of each job's latest runs.
HTTP: The HTTP API, the dashboard and the Prometheus metrics.
Labels: Selects jobs by pairs of key and value.
LapsedJobs: Logs and counts the waiting jobs that retention deletes.
LastingErrors: Reports a full or damaged database once a minute.
LongPoll: Lets a fetch on the wire wait for a job.
MaxActive: Bounds how many of a queue's jobs may run at once.
MaxSize: Bounds how many jobs may wait in a queue.
MaxWait: Fails a job that has been due for too long.
MemoryBound: Bounds the memory that a server's requests hold.
Middleware: Stands around handlers.
Namespaces: Fetches from all the queues under a path.
NewerSchema: Runs on a later pg-boss's schema, if that has all that liteboss uses.
PayloadLimit: Bounds the size of a payload or an output.
QueueFailures: Keeps one queue's failed upkeep from holding up the others.
RateLimit: Bounds how many jobs may start in a span of time.
Release: Lets a stop send jobs back with their attempts unspent, and lets their handlers clean up.
Sample: Measures a queue's depth and lag now, and diagnoses a series of samples.
SchedulePause: Keeps a schedule from sending.
Seams: Stores the settings of the additions to a queue, and calls their hooks as jobs are sent, claimed and settled.
Settled: Tells of the end of each attempt, or logs panics and last failures.
Snooze: Lets a handler put its job off, name the time of its retry, or fail it for good.
States: Finds jobs by their states.
Steps: Stores the way of a handler, suspends its job while it waits, and lets a job run after its parents have failed.
StopDeadline: Has Stop return even if the database does not answer.
TestQueue: Gives a test a started queue in memory, checks on what was sent, and a way to run one handler.
Typed: Decodes payloads into Go types.
Window: Holds a key's jobs until that key has had no new job for some time.
Wire: Takes pg-boss's calls as JSON, for the pipe and for HTTP.
