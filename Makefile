.PHONY: build test lint bench demo page live browser-test dist api pgo ci

build:
	go build -o bin/ ./cmd/clearway

test:
	go test -pgo=off ./...

lint:
	go vet -pgo=off ./...
	.ci/lint

bench:
	go run ./bench

demo:
	go run ./cmd/clearway demo

# Fetches MapLibre, so that the next build embeds it.
page: web/maplibre/maplibre-gl.mjs

web/maplibre/maplibre-gl.mjs: web/package-lock.json web/bundle.js
	npm --prefix web ci --no-audit --no-fund
	npm --prefix web run bundle

live: page
	$(MAKE) build clearway-demo/scenario.yaml
	bin/clearway serve clearway-demo/scenario.yaml

clearway-demo/scenario.yaml: | build
	bin/clearway demo

browser-test: page
	CLEARWAY_BROWSER=required go test -count=1 ./web/browsertest

# Writes dist/. TARGETS="linux/amd64 windows/arm64" builds only those.
dist: page
	go run ./internal/dist $(TARGETS)

# Adds new names, flags, routes and keys to api/, after which they are kept for good.
api:
	go test -pgo=off ./internal/apirecord ./internal/mods ./engine/mod/script ./cmd/clearway -run TestPromises -record

# Renews the profile that the compiler optimises the command by. It needs Porto's map; see docs/performance.md.
pgo:
	go run ./bench -profile cmd/clearway/default.pgo

ci:
	.ci/run
