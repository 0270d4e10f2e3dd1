.PHONY: build test lint bench demo page live browser-test dist api ci

build:
	go build -o bin/ ./cmd/clearway

test:
	go test ./...

lint:
	go vet ./...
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
	go test ./internal/apirecord ./internal/mods ./engine/mod/script ./cmd/clearway -run TestPromises -record

ci:
	.ci/run
