# `make test` needs only Go. The other targets set up their tools in .tools/ and node_modules/.

GOLANGCI_LINT := v2.15.0
ACTIONLINT := v1.7.12
GOVULNCHECK := v1.10.0
# Only the translator, the other SQLite drivers and the race detector need cgo. All else shares one build without it.
export CGO_ENABLED := 0
CGO := CGO_ENABLED=1
IN_EACH_MODULE = $(1) && (cd bench && $(1)) && (cd translator && $(CGO) $(1)) && (cd drivers && $(CGO) $(1))
TRANSLATOR := cd translator && $(CGO) go run .
TOOLS := $(CURDIR)/.tools
# Has a `go test` write a profile for `make cover`. It never goes with -race, where each counter is a slow atomic.
COVERED = -vet=off -coverpkg=./queue/...,./internal/...,./generated/... -coverprofile=$(TOOLS)/$(1).cover
# SQLite's translated C and its C library keep their data outside Go's heap, where the detector sees nothing, so checking them only costs time.
# With -exec, the programs that tests build share the build without cgo.
RACE := -race -vet=off -exec 'env CGO_ENABLED=0' $(foreach package,sqlite/lib libc memory,-gcflags=modernc.org/$(package)=-race=false)
# Many tests wait, so more run at once than a small machine has cores. On a server, its connections set the limit.
AT_ONCE := -p 3 -parallel 4
AT_ONCE_ON_SERVER := -p 2 -parallel 2
# These take minutes, and have a target of their own.
MEMORY_TESTS := StaysSmall
export PATH := $(TOOLS)/bin:$(TOOLS)/node/bin:$(PATH)

.PHONY: help soak test check check-source check-behaviour lint vet race generate fresh plans parity postgres cover browser client command bench bench-tests
.PHONY: growth strategies last-release drivers memory power-cut power-cut-check windows vuln soak-postgres
.PHONY: audit columns audit-tests cite accept mutants mutant-tests report upgrade-diff baseline install-test dist dist-check

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

test: ## Run the tests, and replay the recordings of pg-boss
	go test -short $(AT_ONCE) ./...

check: check-source check-behaviour ## Run every other check

# No check of the source goes by the clock, so these may run at a low priority beside the others.
check-source: lint vet fresh audit audit-tests install-test dist-check

# Those that mostly wait come first.
check-behaviour: bench-tests browser client memory power-cut-check windows drivers race parity postgres strategies last-release cover

lint: node_modules $(TOOLS)/bin/golangci-lint $(TOOLS)/bin/actionlint ## Lint the Go, the JavaScript and the GitHub workflow
	$(call IN_EACH_MODULE,golangci-lint run ./...)
	npx eslint .
	npx tsc --project jsconfig.json
	actionlint

vet: ## Run go vet
	$(call IN_EACH_MODULE,go vet ./...)

vuln: $(TOOLS)/bin/govulncheck ## Look for known vulnerabilities that the code can reach; VULN_DB=file://… uses a copy of Go's database
	govulncheck $(if $(VULN_DB),-db '$(VULN_DB)') ./...

race: ## Run the tests of `make test`, except the replays, under the race detector
	$(CGO) go test -short $(RACE) $(AT_ONCE) -timeout 30m -skip '^TestScenarios$$' ./...

generate: ## Compile queries/ into generated/
	cd translator && go tool sqlc generate --file ../sqlc.yaml

fresh: ## Fail if generated/ is stale
	cd translator && go tool sqlc diff --file ../sqlc.yaml

plans: node_modules ## Copy the cited statements out of pg-boss into plans/sql/
	@$(TRANSLATOR) plans

audit: node_modules columns ## Check the citations, the Go's marks, and each query against its plan
	@$(TRANSLATOR) audit

columns: ## Name each query and conversion that does not carry a column
	@cd translator && $(CGO) go run ./columns

audit-tests: mutants ## Test the audit itself
	cd translator && $(CGO) go test -timeout 60m ./...

mutants: node_modules ## Count the mistakes in our queries that the audit would catch
	@$(TRANSLATOR) mutants

mutant-tests: node_modules ## Run the tests on a sample of the mistakes that the audit misses: SAMPLE=300 SEED=2 TIME=10m
	@scripts/need-postgres
	@$(WITH_SERVER) env $(CGO) go run -C translator . mutant-tests $(or $(SAMPLE),300) $(or $(TIME),24h)

cite: node_modules ## Bring plans/ up to date, wherever that needs no review
	@$(TRANSLATOR) cite

accept: node_modules ## Accept a new, changed or removed declaration of pg-boss: NAME=plans.js:fetchNextJob
	@$(TRANSLATOR) accept '$(NAME)'

report: node_modules ## Write plans/report/, with pg-boss's SQL and JavaScript beside ours
	@$(TRANSLATOR) report

upgrade-diff: node_modules ## List what another pg-boss changes: TO=<version>, and FROM=<version> if not the pinned one
	@$(TRANSLATOR) upgrade-diff '$(FROM)' '$(TO)'

parity: node_modules ## Run the scenarios on real pg-boss; RECORD=1 rewrites the recordings
	@mkdir -p $(TOOLS)
	go test -count=1 -timeout 30m $(call COVERED,sqlite-parity) ./parity ./parity/api ./parity/schedules ./parity/values -args -live $(if $(RECORD),-record)

# The packages with a test that needs a server, or that runs on every engine. Given a server, that means Postgres alone.
ON_POSTGRES = $(sort $(dir $(shell grep -rlE --include='*_test.go' --exclude-dir='.?*' --exclude-dir=node_modules \
	--exclude-dir=bench --exclude-dir=drivers --exclude-dir=parity --exclude-dir=release 'pgtest\.|enginetest\.(Each|Factories)' .)))
# Those of them that test the engine under concurrent calls. `make cover` runs them all.
CONCURRENT_ON_POSTGRES = $(filter-out ./cmd/% ./internal/engine/transfer/ ./internal/front/% ./queue/web/,$(ON_POSTGRES))
WITH_SERVER := go run ./internal/testkit/pgtest/withserver

postgres: node_modules ## Run the behaviour suite, the scenarios and random sequences on a throwaway PostgreSQL server
	@scripts/need-postgres && mkdir -p $(TOOLS)
	$(WITH_SERVER) env $(CGO) go test -short -count=1 $(RACE) $(AT_ONCE_ON_SERVER) -timeout 30m $(CONCURRENT_ON_POSTGRES)
	$(WITH_SERVER) go test -count=1 -timeout 30m $(call COVERED,postgres-parity) ./parity -run 'TestScenarios|TestRandomCalls' -args -live

# On Postgres each strategy gets a server of its own, since every schema that a test makes or drops empties the caches of all sessions.
strategies: ## Replay the recordings and run the behaviour suite with each claim and write strategy forced
	@scripts/need-postgres
	scripts/strategies solo merged bulk crowded heads seams
	$(WITH_SERVER) scripts/strategies merged
	$(WITH_SERVER) scripts/strategies seams

last-release: ## Run the last release beside this code, call by call and in a short soak, on one SQLite file and on one Postgres schema
	@scripts/need-postgres
	go test -count=1 ./release ./faults/soak -run 'LastRelease|ShortSoak' -args -beside
	$(WITH_SERVER) go test -count=1 ./release ./faults/soak -run 'LastRelease|ShortSoak' -args -beside

# `make parity` has played the scenarios. parity/interop mostly waits, so it starts first and the others run beside it.
cover: parity postgres ## Run the tests in full on both engines, and fail unless they run every generated query, 90% of queue/... and 85% of internal/...
	go test -count=1 $(AT_ONCE) -timeout 30m -skip '$(MEMORY_TESTS)|^TestScenarios$$' $(call COVERED,sqlite) ./...
	$(WITH_SERVER) go test -count=1 -p 3 -parallel 2 -timeout 30m -skip $(MEMORY_TESTS) $(call COVERED,postgres) ./parity/interop $(ON_POSTGRES)
	@scripts/check-cover $(TOOLS)/*.cover

drivers: ## Replay the recordings and run the behaviour suite on pgx, and on the SQLite drivers that the main module lacks
	@scripts/need-postgres
	$(WITH_SERVER) scripts/drivers

# The tests that call the Go toolchain are left out: the root package's, and the API's baseline.
windows: ## Run the tests of the library and the command as Windows programs, under Wine
	@scripts/need-wine
	scripts/windows -short -count=1 $(AT_ONCE) -timeout 30m -skip TheAPIKeepsItsBaseline \
		./cmd/... ./examples/... ./faults/... ./internal/... ./parity/... ./queue/... ./release

memory: ## Measure the peak memory of `serve` and `call` under the largest requests
	go test -count=1 -timeout 20m ./cmd/liteboss -run $(MEMORY_TESTS) -v

browser: node_modules command ## Test the dashboard in headless Chromium, on both engines; SCREENSHOTS=folder keeps each page
	@scripts/need-chromium && scripts/need-postgres
	node --test queue/web/browser/dashboard.test.js
	SCREENSHOTS= $(WITH_SERVER) node --test queue/web/browser/dashboard.test.js

client: node_modules command ## Compile and run a TypeScript client that is made from the OpenAPI description
	node --test queue/web/client/client.test.js

command:
	go build -o $(TOOLS)/bin/ ./cmd/liteboss

bench: node_modules ## Measure liteboss beside its peers: BENCH='-only synced -rounds 3'
	@scripts/need-postgres
	cd bench && go run . $(BENCH)

growth: ## Print how costs grow with size, on SQLite and then on Postgres: GROWTH=Workers picks some
	@scripts/need-postgres
	go test ./queue/... -p 1 -run '^$$' -bench 'Growth.*$(GROWTH)' -benchtime 1x -timeout 60m
	$(WITH_SERVER) go test ./queue ./queue/web -p 1 -run '^$$' -bench 'Growth.*$(GROWTH)' -benchtime 1x -timeout 60m

bench-tests: node_modules ## Check that every contender of the benchmark still runs
	@scripts/need-postgres
	cd bench && go test -count=1 -timeout 20m ./...

soak: ## Kill processes at random under load, then check their journals: SOAK='-kills 50 -jobs 50000'
	go run ./faults/soak $(SOAK)

soak-postgres: ## Soak on a throwaway PostgreSQL server: SOAK='-kills 500'
	@scripts/need-postgres
	$(WITH_SERVER) go run ./faults/soak $(SOAK)

power-cut: ## As root, cut a file system off under load 200 times: POWER_CUT='-cuts 20'
	go run ./faults/powercut $(POWER_CUT)

power-cut-check: ## Make a few power cuts, or say why none can be made
	go run ./faults/powercut -cuts 5 -if-possible

baseline: ## Add what is new in the API, the routes and the commands to the lists in release/
	go test ./release ./cmd/liteboss -run Baseline -args -baseline

install-test: ## Check that the last commit installs from a git URL and from a module zip
	scripts/check-install

dist: ## Build the command's archives for every platform, in dist/
	scripts/dist linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

dist-check: ## Build one archive for macOS and one for Windows, since each platform compiles SQLite anew
	scripts/dist darwin/arm64 windows/amd64

node_modules: package-lock.json
	@scripts/need-node
	npm ci --no-audit --no-fund
	@touch $@

$(TOOLS)/bin/golangci-lint:
	GOBIN=$(TOOLS)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT)

$(TOOLS)/bin/actionlint:
	GOBIN=$(TOOLS)/bin go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT)

$(TOOLS)/bin/govulncheck:
	GOBIN=$(TOOLS)/bin go install golang.org/x/vuln/cmd/govulncheck@$(GOVULNCHECK)
