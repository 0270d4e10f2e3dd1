.PHONY: build test lint bench demo ci

build:
	go build -o bin/clearway ./cmd/clearway

test:
	go test ./...

lint:
	go vet ./...
	.ci/lint

bench:
	go run ./bench

demo:
	go run ./cmd/clearway demo

ci:
	.ci/run
