package errs

// addition (file): Hints

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
)

// Hint returns the hint of the first Error in err's chain, or "".
func Hint(err error) string {
	if found, ok := errors.AsType[*Error](err); ok && found != nil {
		return found.Hint
	}
	return ""
}

// WithHint returns err with another hint, unless err is nil or the hint is "".
func WithHint(err error, hint string) error {
	if err == nil || hint == "" {
		return err
	}
	hinted := Wrap(err, nil, Code(err), "%v", err)
	hinted.Hint = hint
	return hinted
}

// spanOption matches the refusal of an option that pg-boss has in seconds, and Go as a time.Duration.
var spanOption = regexp.MustCompile(`^([a-z])(\w*)Seconds (?:must|cannot) `)

// hintFor keeps the hint of an error that the message quotes.
func hintFor(format, message string, args []any) string {
	for _, arg := range args {
		if quoted, ok := arg.(*Error); ok && quoted != nil && quoted.Hint != "" {
			return quoted.Hint
		}
	}
	message = strings.TrimPrefix(message, "configuration assert: ")
	if hint := cmp.Or(hints[message], hints[format]); hint != "" {
		return hint
	}
	if name := spanOption.FindStringSubmatch(message); name != nil {
		return strings.ToUpper(name[1]) + name[2] + isDuration
	}
	return ""
}

const isDuration = " is a time.Duration, such as 30*time.Second. A bare number counts nanoseconds."

// hints go by a message or, where that varies, by its format.
var hints = map[string]string{
	"retryDelay must be an integer >= 0": "RetryDelay must be a whole number of seconds, such as 2*time.Second. " +
		"For a shorter wait, return queue.RetryAfter from the handler.",
	"retryDelayMax must be an integer >= 0":                 "RetryDelayMax must be a whole number of seconds, such as time.Minute, or nil for no cap.",
	"retryDelayMax can only be set if retryBackoff is true": "Set RetryBackoff beside RetryDelayMax, in the same options.",
	"retryLimit must be an integer >= 0":                    "RetryLimit counts the attempts after the first: new(0) is one attempt, and nil is the default.",
	"expireInSeconds must be at least every second":         "ExpireIn must be time.Second or more. A bare number counts nanoseconds.",
	"expiration cannot exceed 14 days":                      "ExpireIn bounds one attempt. For work that takes weeks, use queue.Step and queue.Sleep.",
	"retentionSeconds must be at least every second":        "Retention must be time.Second or more. A bare number counts nanoseconds.",
	"heartbeatSeconds must be an integer >= 10": "Heartbeat must be a whole number of seconds, and 10*time.Second or more. " +
		"Config.Eager finds a dead worker sooner.",
	`invalid input syntax for type integer: "%s"`: "ExpireIn, Retention, DeleteAfter and SingletonSlot must be whole numbers of seconds, " +
		"and so must the retry delays. A bare number in a time.Duration counts nanoseconds.",
	`value "%s" is out of range for type integer`:                         "A priority, a limit, and a time.Duration in seconds must each fit 32 bits.",
	`invalid input syntax for type uuid: "%s"`:                            "A job's ID is a UUID. For a key of your own, use SingletonKey or Labels.",
	"rateLimit.perSeconds must be a number from 0.001 to 2147483647":      "RateLimit.Per" + isDuration,
	"groupRateLimit.perSeconds must be a number from 0.001 to 2147483647": "GroupRateLimit.Per" + isDuration,

	"%s can only contain alphanumeric characters, underscores, hyphens, periods, or forward slashes": "Use letters, digits and _ - . / alone: " +
		"mail.welcome, not mail:welcome.",
	"%s is not a valid queue policy":                            "Use one of the queue.Policy constants: standard, short, singleton, stately, exclusive or key_strict_fifo.",
	"no properties found to update":                             "A zero field of UpdateQueueOptions changes nothing. To set a zero, point to it, as in RetryLimit: new(0).",
	"Queue %s does not exist":                                   createFirst,
	"Queue %s not found":                                        createFirst,
	"Dead letter queue %s does not exist":                       createFirst,
	"Queue %s exists with %s %v, which cannot be changed to %v": "Declare the queue as it is, or under a new name.",
	"key_strict_fifo queues require a singletonKey":             "Set SingletonKey to what the jobs must be in order for, such as a customer's id.",
	"%s: limit must be an integer between 1 and 100000":         "Set Limit to at most 100,000, and go on from a page's last item with After.",
	"flow requires at least 2 jobs":                             "For one job, use Send.",
	"flow requires at least one job with dependsOn":             "Set a FlowJob's DependsOn to the Ref of another. For jobs that wait for none, use Insert.",

	"expected callback to be a function":                                                  "Make the Handler from a function, with queue.Handle or one of its like.",
	"pollingIntervalSeconds must be at least every 500ms":                                 "PollingInterval must be 500*time.Millisecond or more. To take jobs at once, set Continuous or Config.Eager.",
	"notifyPollingIntervalSeconds must be at least pollingIntervalSeconds":                "Raise NotifyPollingInterval to PollingInterval, or leave it zero.",
	"transactionTimeoutSeconds requires transactional":                                    "TransactionTimeout is for a handler from queue.HandleTx.",
	"transactional jobs with expiration above 24 hours require transactionTimeoutSeconds": "Set WorkOptions.TransactionTimeout, or lower the queue's ExpireIn.",
	"cannot specify both groupConcurrency and localGroupConcurrency - choose one": "GroupConcurrency holds over all processes, " +
		"and LocalGroupConcurrency within this one.",
	"%s (%s) cannot exceed localConcurrency (%s)":                         "Raise LocalConcurrency, which is 1 unless it is set.",
	"eager needs the instance registry: registerInstance cannot be false": "Leave NoRegisterInstance off beside Eager.",

	"no connection to Postgres within %v: the server is out of reach, or every connection of the pool is in use": "If the server is up, " +
		"give the pool more connections than there are transactional workers: MaxConnections, pool_max_conns or SetMaxOpenConns.",
	"Database not opened. Call start() before using pg-boss, or again after stop().": startFirst,
	"Workers are disabled. pg-boss is stopped":                                       startFirst,
	"pg-boss is not installed":                                                       migrateFirst,
	"pg-boss database requires migrations":                                           migrateFirst,
}

const (
	createFirst  = "No call makes a queue by itself: use CreateQueue or Declare first."
	startFirst   = "Call Boss.Start first. queue.New does not open the database, and Stop closes it."
	migrateFirst = "Check that this is the right database. Start it once without Config.NoMigrate to install or update the tables."
)
