// Package crew starts worker processes on this machine, and sees that they end with their parent.
//
// A child reads its briefing from standard input, which keeps the token off its command line and out of its
// environment. It ends when that input does, which the system sees to however the parent dies.
package crew

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/broker"
)

// Briefing is all that a child needs.
type Briefing struct {
	Access  broker.Access
	Job     string
	Name    string
	Threads int
	Wait    time.Duration
	// Dir is where it keeps the job's files. The parent removes it.
	Dir string
}

// childMark keeps a program that ignores its arguments from starting copies of itself without end.
const childMark = "CLEARWAY_CHILD"

// Crew is some running children.
type Crew struct {
	children   []*exec.Cmd
	running    sync.WaitGroup
	isStopping atomic.Bool
}

// Start runs n copies of this program with the arguments "worker --child". Each is named for its number.
func Start(n int, briefing Briefing, patience cluster.Patience) (*Crew, error) {
	if os.Getenv(childMark) != "" {
		return nil, errors.New(`this program was started as "worker --child", and must then run a Worker with IsChild set`)
	}
	program, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding this program, to start workers: %w", err)
	}
	c := &Crew{}
	for i := range n {
		if err := c.start(program, i+1, briefing, patience); err != nil {
			c.Stop()
			return nil, fmt.Errorf("starting worker %d of %d: %w", i+1, n, err)
		}
	}
	return c, nil
}

func (c *Crew) start(program string, number int, briefing Briefing, patience cluster.Patience) error {
	child := exec.Command(program, "worker", "--child")
	child.Env = append(os.Environ(), childMark+"=1")
	var lastWords head
	child.Stderr = &lastWords
	input, err := child.StdinPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	briefing.Name = fmt.Sprintf("local-%d", number)
	c.children = append(c.children, child)
	c.running.Go(func() {
		if err := child.Wait(); err != nil && !c.isStopping.Load() {
			patience.Sayf("%s", strings.TrimSpace(fmt.Sprintf("worker %s has ended (%v) %s", briefing.Name, err, lastWords)))
		}
	})
	return json.NewEncoder(input).Encode(briefing)
}

// Stop ends the children. They have nothing to save, and one may be frozen, so they are killed.
func (c *Crew) Stop() {
	c.isStopping.Store(true)
	for _, child := range c.children {
		_ = child.Process.Kill() // It fails only for one that has ended.
	}
	c.running.Wait()
}

// head keeps the start of what a child writes, which is where a crash gives its cause.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	const mostBytes = 2000
	*h = append(*h, text[:min(len(text), mostBytes-len(*h))]...)
	return len(text), nil
}

// Listen reads a child's briefing. The context that it returns ends when the parent does.
func Listen(ctx context.Context, input io.Reader) (context.Context, Briefing, error) {
	var briefing Briefing
	if err := json.NewDecoder(input).Decode(&briefing); err != nil {
		return nil, briefing, fmt.Errorf("reading the parent's briefing: %w", err)
	}
	// Ctrl-C reaches the whole group, and the parent may need its workers for a last checkpoint. Windows ends
	// a process whose Ctrl-C is only ignored, so it is also sent where nobody looks.
	signal.Ignore(os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, input) // However it ends, the parent is gone.
		cancel()
		// A beat, or the reading of a map, may not notice for long.
		time.Sleep(cluster.LeaseTime)
		os.Exit(1)
	}()
	return ctx, briefing, nil
}
