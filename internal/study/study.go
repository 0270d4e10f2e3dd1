// Package study runs the variants of a scenario over many seeds, and writes their comparison.
//
// Each finished run is kept in the results' folder under a fingerprint of all that it depends on, so a study that was
// cut short, or has been added to, does only the runs that it lacks.
package study

import (
	"cmp"
	"context"
	"runtime"

	"github.com/clearway-sim/clearway/internal/cluster/launch"
	"github.com/clearway-sim/clearway/internal/results/compare"
	"github.com/clearway-sim/clearway/internal/results/outdir"
	"github.com/clearway-sim/clearway/internal/results/studyreport"
	"github.com/clearway-sim/clearway/internal/scenario"
)

// Options says how to run a study. None of it changes the results.
type Options struct {
	// Threads is the most runs at once. 0 means one for each processor.
	Threads int
	// Cluster, if it is wanted, does the runs.
	Cluster launch.Config
	// Progress, if set, is called once every variant has been checked, and after each run. Calls never overlap.
	Progress func(Progress)
}

// Progress counts a study's runs. Done includes Reused, those kept from an earlier attempt.
type Progress struct{ Done, Reused, Total int }

// Do runs the study at path and writes its results to the folder out, whole or not at all.
func Do(ctx context.Context, path, out string, options Options) (*compare.Study, error) {
	file, err := scenario.LoadStudy(path)
	if err = cmp.Or(err, options.Cluster.Check()); err != nil {
		return nil, err
	}
	batch, err := outdir.Begin(out)
	if err != nil {
		return nil, err
	}
	defer batch.Discard()
	for _, name := range studyreport.Names() {
		if err := batch.Check(name); err != nil {
			return nil, err
		}
	}
	options.Threads = min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	p, err := newPlan(file, openStore(out))
	if err != nil {
		return nil, err
	}
	p.cluster = options.Cluster
	if err := p.check(ctx, options.Threads); err != nil {
		return nil, err
	}
	if err := p.run(ctx, options); err != nil {
		return nil, err
	}
	compare.Fill(p.result)
	if err := cmp.Or(studyreport.Stage(batch, p.result), ctx.Err()); err != nil {
		return nil, err
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	p.store.keepOnly(p.variants)
	return p.result, nil
}
