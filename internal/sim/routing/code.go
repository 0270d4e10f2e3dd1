package routing

import (
	"cmp"
	"slices"

	"github.com/clearway-sim/clearway/internal/tick"
	"github.com/clearway-sim/clearway/internal/wire"
)

// Code saves, or loads into a new atlas, what the tables are derived from.
func (a *Atlas) Code(c *wire.Coder) {
	if a.course.code(c); c.IsReading() && c.Err() == nil {
		a.adopt(newOutlook(a.town, a.Outlook, a.course.conditions(), a.course.closedShelters(true)))
	}
	wire.Numbers(c, &a.Edition, &a.Bulletin)
	for group := 1; group < len(a.Drivers); group++ {
		a.codeView(&a.Drivers[group], c)
	}
	if c.Flag(a.announced != nil) {
		wire.Numbers(c, &a.announcedGroup)
		a.codeView(&a.announced, c)
	}
}

func (a *Atlas) codeView(view **View, c *wire.Coder) {
	var delays []Delay
	if !c.IsReading() {
		byLink := func(x, y Delay) int { return cmp.Compare(x.Link, y.Link) }
		delays = slices.SortedFunc(slices.Values((*view).delays), byLink)
	}
	if wire.List(c, &delays, (*Delay).Code); c.IsReading() {
		*view = a.Drivers[Habitual].with(delays, nil)
	}
}

func (c *course) code(w *wire.Coder) {
	now := c.now
	if wire.Numbers(w, &now); w.IsReading() {
		c.advance(now, nil)
		c.debris, c.gone = nil, nil
	}
	wire.Map(w, &c.debris, func(clearable *bool, w *wire.Coder) { w.Flags(clearable) })
	wire.Map(w, &c.gone, wire.Number[tick.Tick])
	wire.Numbers(w, &c.nextGone)
	wire.NumberList(w, &c.shelters)
	w.Check(len(c.shelters) == len(c.town.Destinations))
}

// Code saves or loads the delay.
func (d *Delay) Code(c *wire.Coder) {
	wire.Numbers(c, &d.Link)
	wire.Numbers(c, &d.Extra)
}

// Code saves or loads the news.
func (n *News) Code(c *wire.Coder) {
	wire.Numbers(c, &n.Kind)
	wire.Numbers(c, &n.ID)
}

// Code saves or loads the path.
func (p *Path) Code(c *wire.Coder) {
	wire.NumberList(c, &p.States)
	p.To.Code(c)
	wire.Numbers(c, &p.FirstCm, &p.SpareCm)
	wire.Numbers(c, &p.Time)
}
