package state

import "encoding/binary"

// Encoder gathers state as bytes that are the same on every platform.
type Encoder struct{ Bytes []byte }

// Put appends numbers.
func (e *Encoder) Put(numbers ...int32) {
	for _, n := range numbers {
		e.Bytes = binary.LittleEndian.AppendUint32(e.Bytes, uint32(n))
	}
}

// PutWide appends a sum that may not fit 32 bits.
func (e *Encoder) PutWide(n int64) { e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, uint64(n)) }

// Flag returns 1 for true.
func Flag(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// Encode writes the party for the state hash.
func (p *Party) Encode(e *Encoder) {
	e.Put(int32(p.First), int32(p.Departed), int32(p.People), int32(p.Zone), int32(p.Pets), Flag(p.Shadow))
}

// Encode writes the traveller for the state hash.
func (t *Traveller) Encode(e *Encoder) {
	e.Put(int32(t.LeftZone), int32(t.Route.Goal), int32(t.Route.Group))
	for r := &t.Riders; r != nil; r = r.With {
		r.Encode(e)
		e.Put(Flag(r.With != nil))
	}
}
