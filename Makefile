# `make test` needs only Go. The other targets set up their tools in .tools/ and node_modules/.

GOLANGCI_LINT := v2.15.0
MODULES := . translator
TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(TOOLS)/node/bin:$(PATH)

.PHONY: help test check lint vet race generate fresh plans parity

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

test: ## Run the tests, and replay the recordings of pg-boss
	CGO_ENABLED=0 go test ./...

check: lint vet fresh race parity ## Run every other check

lint: node_modules $(TOOLS)/bin/golangci-lint ## Lint the Go and the JavaScript
	for module in $(MODULES); do (cd $$module && golangci-lint run ./...) || exit 1; done
	npx eslint .
	npx tsc --project jsconfig.json

vet: ## Run go vet
	for module in $(MODULES); do (cd $$module && go vet ./...) || exit 1; done

race: ## Run the tests under the race detector
	go test -race ./...

generate: ## Compile queries/ into generated/
	cd translator && CGO_ENABLED=0 go tool sqlc generate --file ../sqlc.yaml

fresh: ## Fail if generated/ is stale
	cd translator && CGO_ENABLED=0 go tool sqlc diff --file ../sqlc.yaml

plans: node_modules ## Copy the cited statements out of pg-boss into plans/sql/
	cd translator && go run . plans

parity: node_modules ## Run the scenarios on real pg-boss; RECORD=1 rewrites the recordings
	go test -count=1 -timeout 30m ./parity/... -args -live $(if $(RECORD),-record)

node_modules: package-lock.json
	@scripts/need-node
	npm ci --no-audit --no-fund
	@touch $@

$(TOOLS)/bin/golangci-lint:
	GOBIN=$(TOOLS)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT)
