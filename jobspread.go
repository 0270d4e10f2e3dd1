package clearway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clearway-sim/clearway/engine/cadence"
	"github.com/clearway-sim/clearway/engine/pacing"
	"github.com/clearway-sim/clearway/internal/checkpoint"
	"github.com/clearway-sim/clearway/internal/cluster"
	"github.com/clearway-sim/clearway/internal/cluster/launch"
	"github.com/clearway-sim/clearway/internal/cluster/model"
	"github.com/clearway-sim/clearway/internal/cluster/parcel"
	"github.com/clearway-sim/clearway/internal/commandlog"
	"github.com/clearway-sim/clearway/internal/exercise"
	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/inputs"
	"github.com/clearway-sim/clearway/internal/mods"
	"github.com/clearway-sim/clearway/internal/results/files"
	"github.com/clearway-sim/clearway/internal/results/outdir"
)

// spread is a job's run while workers hold it.
type spread struct {
	site        *launch.Site
	coordinator *cluster.Coordinator
	source      *exercise.Source
	options     exercise.Options
	waitedFor   waitedFor
	commands    []commandlog.Entry
}

// doOnCluster is Do with the beats left to workers. The inputs are checked and the results collected here.
func (j Job) doOnCluster(ctx context.Context, batch *outdir.Batch, clock *jobClock) (_ *Summary, err error) {
	// The workers are started first, so that they build their towns while this process builds its own.
	site, shipped, err := j.openSite(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { j.closeSite(site, err) }()
	s, err := j.handOut(ctx, site, shipped, batch, clock)
	if err != nil {
		return nil, err
	}
	if err := j.simulate(ctx, s); err != nil {
		return nil, j.salvageSpread(ctx, s, err)
	}
	if !s.isOver() {
		return nil, j.stop(s, batch)
	}
	run, err := s.gather(ctx)
	if err != nil {
		return nil, j.salvageSpread(ctx, s, err)
	}
	defer run.Close()
	clock.lap("simulate")
	clock.cluster = clusterTiming(s.coordinator.Stats())
	return j.finish(ctx, run, batch, clock)
}

func (j Job) openSite(ctx context.Context) (*launch.Site, inputs.Fingerprint, error) {
	in, err := inputs.Read(j.Scenario, j.Overrides)
	if err != nil {
		return nil, inputs.Fingerprint{}, err
	}
	fingerprint, err := in.Fingerprint()
	if err != nil {
		return nil, fingerprint, err
	}
	scripts, err := mods.Files(j.ModFolders)
	if err != nil {
		return nil, fingerprint, err
	}
	packed, err := parcel.Pack([]*inputs.Inputs{in}, scripts)
	if err != nil {
		return nil, fingerprint, err
	}
	settings := fmt.Sprintf("%d %t %q %q", *cmp.Or(j.Seed, &in.Scenario.Seed), j.TakesCommands,
		inputs.Stat(j.Resume).Digest(), inputs.Stat(j.Commands).Digest())
	if j.StopAt != nil {
		settings += fmt.Sprint(" until ", *j.StopAt)
	}
	config := j.Cluster.config(j.Mods...)
	for _, compiled := range config.Build.Mods {
		settings += " " + compiled
	}
	for _, file := range scripts {
		settings += " " + file.Digest()
	}
	site, err := launch.Open(ctx, config, launch.Work{Parcel: packed, Out: j.Out, Settings: settings})
	return site, fingerprint, err
}

// closeSite keeps the cluster's checkpoint after a failure that the same job could get past.
func (j Job) closeSite(site *launch.Site, err error) {
	if err == nil {
		site.Finish()
		return
	}
	_, isSaved := errors.AsType[*Stopped](err)
	isKept := !isSaved && (!fault.IsInput(err) || !site.IsLed())
	if site.Close(isKept); isKept && site.HasCheckpoint() && site.IsLed() && j.Cluster.Notice != nil {
		j.Cluster.Notice("the run's last checkpoint is kept, and the same command will go on from it")
	}
}

// handOut begins the run here, which finds all bad input as one process would, and gives it to the workers.
func (j Job) handOut(
	ctx context.Context, site *launch.Site, shipped inputs.Fingerprint, batch *outdir.Batch, clock *jobClock,
) (*spread, error) {
	run, err := j.begin(ctx, batch, clock)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	s := &spread{
		site: site, source: run.exercise.Source(), options: run.exercise.Options(), waitedFor: run.waitedFor,
		commands: run.exercise.Given(),
	}
	if read, err := s.source.Inputs.Fingerprint(); err != nil {
		return nil, err
	} else if read.Sum() != shipped.Sum() {
		return nil, fault.Place{File: j.Scenario}.Errorf("it or one of its files changed while it was being read").
			Fix("start again, and leave them alone meanwhile")
	}
	config := model.RunConfig(s.source, model.Setup{
		Seed: s.options.Seed, AllErrands: s.options.AllErrands, Commands: slices.Concat(s.commands, run.exercise.Pending()),
	})
	if j.Resume != "" {
		if config.From, err = run.checkpoint(); err != nil {
			return nil, err
		}
	}
	if s.coordinator, err = site.Lead(ctx, config); err != nil {
		return nil, err
	}
	return s, s.coordinator.Settle(ctx)
}

func (s *spread) runBefore(ctx context.Context, beat cadence.Beat, afterStep func()) (err error) {
	for more := true; more; afterStep() {
		if more, err = s.coordinator.Advance(ctx, beat, cluster.LegTime); err != nil {
			return err
		}
		if s.coordinator.Position().Commands > len(s.commands) {
			given, err := model.Given(ctx, s.coordinator, len(s.commands))
			if s.commands = append(s.commands, given...); err != nil {
				return err
			}
		}
	}
	s.waitedFor.reach(beat, s.source.Town)
	return nil
}

func (s *spread) beat() cadence.Beat        { return max(s.waitedFor.beat, s.workedTo()) }
func (s *spread) workedTo() cadence.Beat    { return s.coordinator.Position().Beat }
func (s *spread) isOver() bool              { return s.coordinator.Position().IsOver }
func (s *spread) given() []commandlog.Entry { return s.commands }
func (s *spread) groups() pacing.Groups     { return s.options.Mods.Groups() }
func (s *spread) Tally() Tally              { return s.coordinator.Tally() }

func (s *spread) save(ctx context.Context) (*checkpoint.Checkpoint, error) {
	saved, err := model.Checkpoint(ctx, s.coordinator, s.source)
	if err != nil {
		return nil, err
	}
	saved.Beat = s.beat()
	return saved, nil
}

// gather brings the finished run back into this process.
func (s *spread) gather(ctx context.Context) (*Run, error) {
	saved, err := s.save(ctx)
	if err != nil {
		return nil, err
	}
	s.site.Dismiss()
	run := &Run{}
	run.exercise, err = s.source.Resume(s.options, saved)
	return run, err
}

// salvageSpread is salvage from the cluster's last checkpoint, since a leg that is cut short leaves no whole state.
func (j Job) salvageSpread(ctx context.Context, s *spread, cause error) error {
	if !j.isSalvaged(ctx, cause) {
		return cause
	}
	s.site.Dismiss()
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), cluster.DefaultWait)
	defer cancel()
	saved, err := s.site.Committed(limited)
	if saved == nil || err != nil {
		return cause
	}
	if err := cmp.Or(model.Claim(saved, s.source), checkpoint.WriteFile(j.checkpointPath(), saved)); err != nil {
		return err
	}
	return &Stopped{Checkpoint: j.checkpointPath(), At: timeOf(saved.Beat), interruption: cause}
}

func clusterTiming(stats cluster.Stats) *files.ClusterTiming {
	timing := &files.ClusterTiming{
		Epochs: stats.Epochs, Checkpoints: stats.Checkpoints, CheckpointBytes: stats.CheckpointBytes,
	}
	for _, w := range stats.Workers {
		timing.Workers = append(timing.Workers, files.WorkerTiming{
			Name: w.Name, Cells: w.Cells, MostPeople: w.MostPeople, Beats: w.Beats, Rounds: w.Rounds, Batches: w.Messages,
			Bytes: w.Bytes, Resent: w.Resent,
		})
	}
	return timing
}
