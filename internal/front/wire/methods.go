package wire

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/queue"
)

// Method is one of pg-boss's methods.
type Method struct {
	Name string
	// Params names the positional arguments, as pg-boss's HTTP proxy does.
	Params []string
	// Local marks a method that acts on this process and not on the data.
	Local bool
	// Reads marks one that changes no queue, job or schedule.
	Reads bool
	// Addition marks one that pg-boss does not have.
	Addition bool

	run handler
}

// Args are a call's arguments by name. A missing one is JavaScript's undefined.
type Args map[string]json.RawMessage

type handler func(context.Context, *queue.Boss, *arguments) (any, error)

var methods = []Method{
	data("createQueue", "name options", createQueue),
	data("updateQueue", "name options", updateQueue),
	data("deleteQueue", "name", onQueue((*queue.Boss).DeleteQueue)),
	data("pauseQueue", "name", onQueue((*queue.Boss).PauseQueue)),
	data("resumeQueue", "name", onQueue((*queue.Boss).ResumeQueue)),
	reading("getQueue", "name", getQueue),
	reading("getQueues", "names options", getQueues),

	data("send", "name data options", send),
	data("sendAfter", "name data options after", sendAfter),
	data("sendThrottled", "name data options seconds key", sendInSlot((*queue.Boss).SendThrottled)),
	data("sendDebounced", "name data options seconds key", sendInSlot((*queue.Boss).SendDebounced)),
	data("insert", "name jobs options", insert),
	data("update", "name data options", update),
	data("upsert", "name data options", upsert),

	data("fetch", "name options", fetch),
	reading("getJobById", "name id options", getJobByID),
	reading("findJobs", "name options", findJobs),
	reading("getBlockedKeys", "name options", getBlockedKeys),

	data("complete", "name id data options", complete),
	data("fail", "name id data options", fail),
	data("cancel", "name id options", onJobs((*queue.Boss).Cancel)),
	data("resume", "name id options", onJobs((*queue.Boss).Resume)),
	data("retry", "name id options", onJobs((*queue.Boss).Retry)),
	data("touch", "name id options", onJobs((*queue.Boss).Touch)),
	data("deleteJob", "name id options", onJobs((*queue.Boss).DeleteJob)),
	data("deleteQueuedJobs", "name", deleteJobs((*queue.Boss).DeleteQueuedJobs)),
	data("deleteStoredJobs", "name", deleteJobs((*queue.Boss).DeleteStoredJobs)),
	data("deleteAllJobs", "name", deleteAllJobs),
	data("redrive", "name options", redrive),
	reading("previewRedrive", "name options", previewRedrive),

	data("flow", "jobs options", flow),
	data("resolveFlow", "", resolveFlow),
	reading("getDependencies", "name id options", listRelatives((*queue.Boss).GetDependencies)),
	reading("getDependents", "name id options", listRelatives((*queue.Boss).GetDependents)),

	data("subscribe", "event name", onSubscription((*queue.Boss).Subscribe)),
	data("unsubscribe", "event name", onSubscription((*queue.Boss).Unsubscribe)),
	reading("getSubscriptions", "event options", getSubscriptions),
	data("publish", "event data options", publish),

	data("schedule", "name cron data options", schedule),
	data("unschedule", "name key options", unschedule),
	reading("getSchedule", "name key", getSchedule),
	reading("getSchedules", "name key options", getSchedules),
	reading("previewSchedule", "cron options", previewSchedule),

	data("supervise", "name options", supervise),
	reading("getWarnings", "options", getWarnings),
	reading("getQueueStats", "name options", getQueueStats),
	reading("getInstances", "options", getInstances),
	reading("isInstalled", "", isInstalled),
	reading("schemaVersion", "", schemaVersion),
	reading("detectSchemaDrift", "", detectSchemaDrift),
	reading("getBamStatus", "", getBamStatus),

	addition(data("fetchNamespace", "name options", fetchNamespace)),
	addition(reading("await", "name id options", await)),
	addition(data("request", "name data options", request)),
	addition(data("snooze", "name id seconds", snooze)),
	addition(reading("getHistory", "name id", getHistory)),
	addition(data("signal", "name id signal data", signal)),
	addition(reading("getSteps", "name id options", getSteps)),
	addition(data("setProgress", "name id data", setProgress)),
	addition(data("declare", "options", declareAll)),
	addition(data("pauseSchedule", "name key", onSchedule((*queue.Boss).PauseSchedule))),
	addition(data("resumeSchedule", "name key", onSchedule((*queue.Boss).ResumeSchedule))),
	addition(reading("sample", "name", sample)),
	addition(reading("diagnose", "samples options", diagnose)),

	local("start", "options", start),
	local("stop", "options", stop),
	local("offWork", "name options", offWork),
	local("notifyWorker", "id", notifyWorker),
	local("drain", "name options", drain),
	local("getWipData", "options", getWIPData),
	local("isMaintaining", "", probe((*queue.Boss).IsMaintaining)),
	local("isTimekeeping", "", probe((*queue.Boss).IsTimekeeping)),
	local("isCheckingSkew", "", probe((*queue.Boss).IsCheckingSkew)),
	local("isResolvingFlow", "", probe((*queue.Boss).IsResolvingFlow)),
}

func data(name, params string, run handler) Method {
	return Method{Name: name, Params: strings.Fields(params), run: run}
}

func reading(name, params string, run handler) Method {
	return Method{Name: name, Params: strings.Fields(params), Reads: true, run: run}
}

func addition(m Method) Method {
	m.Addition = true
	return m
}

func local(name, params string, run handler) Method {
	return Method{Name: name, Params: strings.Fields(params), Local: true, run: run}
}

// Methods lists every method.
func Methods() []Method { return slices.Clone(methods) }

// Lookup finds a method by pg-boss's name for it.
func Lookup(name string) (Method, bool) {
	i := slices.IndexFunc(methods, func(m Method) bool { return m.Name == name })
	if i < 0 {
		return Method{}, false
	}
	return methods[i], true
}

// Bind names positional arguments. It knows pg-boss's overloads, in which the first argument is an object.
//
// pg-boss: attorney.js checkSendArgs, checkUpdateArgs
func (m Method) Bind(positional []json.RawMessage) (Args, error) {
	args, params := Args{}, m.Params
	if len(positional) > 0 && positional[0][0] == '{' {
		switch label := m.Name; m.Name {
		case "drain":
			params = params[1:]
		case "update", "upsert":
			label += "()"
			fallthrough
		case "send":
			if len(positional) > 1 {
				return nil, errs.Assert("%s object API only accepts 1 argument", label)
			}
			return ParseArgs(positional[0])
		}
	}
	if len(positional) > len(params) {
		return nil, invalid("too many arguments for %s(%s)", m.Name, strings.Join(params, ", "))
	}
	for i, value := range positional {
		args[params[i]] = value
	}
	return args, nil
}

// Call runs the method, and gathers its whole result.
func (m Method) Call(ctx context.Context, boss *queue.Boss, args Args) Reply {
	return m.CallInto(ctx, boss, args, nil)
}

// CallInto is Call, except that a result which may be long goes to stream as it is read. The reply is for the stream's Finish.
func (m Method) CallInto(ctx context.Context, boss *queue.Boss, args Args, stream *Stream) Reply {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(m.Params, name) {
			return Reply{Err: invalid("%s has no argument %q", m.Name, name)}
		}
	}
	a := &arguments{method: m.Name, raw: args, stream: stream}
	if err := a.reserveListing(ctx); err != nil {
		return Reply{Err: err}
	}
	result, err := m.run(ctx, boss, a)
	if err != nil {
		return Reply{Err: err}
	}
	return Reply{Result: result}
}

// Waits reports whether a method can take as long as its caller likes.
func Waits(name string) bool {
	return slices.Contains([]string{"fetch", "fetchNamespace", "await", "request"}, name)
}
