package cluster

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A batch that is awaited is asked for after firstReminder, then ever less often down to lastReminder.
const firstReminder, lastReminder = 20 * time.Millisecond, 500 * time.Millisecond

// Traffic counts what one worker has sent to the others. Rounds are its waits for them all.
type Traffic struct{ Rounds, Messages, Bytes, Resent int64 }

// exchange swaps batches with the other workers of one epoch, in rounds. Nobody leaves a round without every batch of
// it, so peers are at most one round apart, and two rounds are all that need be kept.
type exchange struct {
	net      Network
	epoch    uint64
	self     int
	ids      []string
	subjects []string
	arrived  chan struct{}
	reminder *time.Timer

	// wantsPause is asked at each round, and paused is set once any peer has said yes. So all stop at the same beat.
	wantsPause func() bool
	paused     bool
	// waited adds up the time spent in swap.
	waited time.Duration

	mu sync.Mutex
	// sent and gathered count rounds, and differ while this worker waits.
	sent, gathered uint64
	rounds         [2]round
	traffic        Traffic
}

type round struct {
	out               [][]byte
	in                []assembly
	whole             int
	pauseOut, pauseIn bool
}

func newExchange(net Network, life string, epoch uint64, ids []string, self int) *exchange {
	x := &exchange{
		net: net, epoch: epoch, self: self, ids: ids, arrived: make(chan struct{}, 1),
		reminder: time.NewTimer(lastReminder), wantsPause: func() bool { return false },
	}
	for _, id := range ids {
		x.subjects = append(x.subjects, subjectOf(life, id))
	}
	for i := range x.rounds {
		x.rounds[i] = round{out: make([][]byte, len(ids)), in: make([]assembly, len(ids))}
	}
	return x
}

// swap sends each peer its batch, and waits for theirs until ctx ends.
func (x *exchange) swap(ctx context.Context, out [][]byte) ([][]byte, error) {
	defer func(start time.Time) { x.waited += time.Since(start) }(time.Now())
	x.send(out, x.wantsPause())
	in := make([][]byte, len(x.ids))
	in[x.self] = out[x.self]
	for wait := firstReminder; !x.gather(in); {
		x.reminder.Reset(wait)
		select {
		case <-x.arrived:
		case <-x.reminder.C:
			x.remind()
			wait = min(2*wait, lastReminder)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return in, nil
}

func (x *exchange) send(out [][]byte, pause bool) {
	x.mu.Lock()
	turn := x.sent
	r := &x.rounds[turn%2]
	r.pauseOut = pause
	for peer := range x.ids {
		if peer != x.self {
			r.out[peer] = append(r.out[peer][:0], out[peer]...)
			x.traffic.Messages++
			x.traffic.Bytes += int64(len(out[peer]))
		}
	}
	x.sent++
	x.traffic.Rounds++
	x.mu.Unlock()
	for peer := range x.ids {
		if peer != x.self {
			x.post(peer, turn, 0, pause, out[peer])
		}
	}
}

func (x *exchange) post(peer int, turn uint64, part int, pause bool, body []byte) {
	post(x.net, x.subjects[peer],
		Message{Kind: kindBatch, From: x.ids[x.self], Epoch: x.epoch, Turn: turn, Part: part, Pause: pause, Body: body})
}

// gather ends the round if all its batches are here.
func (x *exchange) gather(in [][]byte) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	r := &x.rounds[x.gathered%2]
	if r.whole < len(x.ids)-1 {
		return false
	}
	for peer := range in {
		if peer != x.self {
			in[peer] = r.in[peer].body()
		}
	}
	x.paused = x.paused || r.pauseIn || r.pauseOut
	clear(r.in)
	r.whole, r.pauseIn = 0, false
	x.gathered++
	return true
}

func (x *exchange) remind() {
	x.mu.Lock()
	var reminders []Message
	var subjects []string
	for peer, batch := range x.rounds[x.gathered%2].in {
		if peer != x.self && !batch.isWhole() {
			subjects = append(subjects, x.subjects[peer])
			reminders = append(reminders, Message{
				Kind: kindReminder, From: x.ids[x.self], Epoch: x.epoch, Turn: x.gathered, Part: batch.firstLacking(),
			})
		}
	}
	x.mu.Unlock()
	for i, m := range reminders {
		x.net.Send(subjects[i], m)
	}
}

// hear takes a batch or a reminder. Those of any other epoch are refused: that is what keeps a worker that has lost
// its cells from harming the run.
func (x *exchange) hear(m Message) {
	peer := slices.Index(x.ids, m.From)
	if m.Epoch != x.epoch || peer < 0 || peer == x.self {
		return
	}
	if m.Kind == kindReminder {
		x.resend(peer, m)
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	r := &x.rounds[m.Turn%2]
	if m.Turn < x.gathered || m.Turn > x.sent || !r.in[peer].add(m) {
		return
	}
	r.pauseIn = r.pauseIn || m.Pause
	if r.whole++; r.whole == len(x.ids)-1 {
		signal(x.arrived)
	}
}

func (x *exchange) resend(peer int, reminder Message) {
	x.mu.Lock()
	if reminder.Turn >= x.sent || reminder.Turn+2 < x.sent || reminder.Part < 0 {
		x.mu.Unlock()
		return
	}
	r := &x.rounds[reminder.Turn%2]
	body, pause := slices.Clone(r.out[peer]), r.pauseOut
	x.traffic.Resent++
	x.mu.Unlock()
	x.post(peer, reminder.Turn, reminder.Part, pause, body)
}

// progress gives the counts so far, and whether this worker is waiting for others.
func (x *exchange) progress() (traffic Traffic, isWaiting bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.traffic, x.sent > x.gathered
}

// signal wakes whoever waits on a channel with room for one.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
