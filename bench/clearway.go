package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

// buildClearway builds the checkout's program into dir, and returns its path.
func buildClearway(ctx context.Context, dir string) (string, error) {
	path := filepath.Join(dir, "clearway")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", path, "github.com/clearway-sim/clearway/cmd/clearway")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building Clearway, which needs its checkout as the working folder: %w\n%s", err, output)
	}
	return path, nil
}
