package osm

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

var errWire = errors.New("a block does not follow the PBF format")

// field is one field of a protocol buffer message.
type field struct {
	number protowire.Number
	// value holds a varint. data holds a length-delimited field's contents, or a varint's own bytes, so that a list
	// reads the same whether it is packed or not.
	value uint64
	data  []byte
}

// eachField calls visit for each field of message, until one fails.
func eachField(message []byte, visit func(field) error) error {
	for len(message) > 0 {
		number, kind, n := protowire.ConsumeTag(message)
		if n < 0 {
			return errWire
		}
		message = message[n:]
		f := field{number: number}
		switch kind {
		case protowire.VarintType:
			f.value, n = protowire.ConsumeVarint(message)
			f.data = message[:max(n, 0)]
		case protowire.BytesType:
			f.data, n = protowire.ConsumeBytes(message)
		default:
			n = protowire.ConsumeFieldValue(number, kind, message)
		}
		if n < 0 {
			return errWire
		}
		message = message[n:]
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

// column reads a list of varints in place.
type column struct {
	data []byte
	sum  int64
	// overrun records a read past the end, so that a loop over parallel columns checks once.
	overrun bool
}

// columns holds a message's fields by number. No element of the format has a list numbered above 10.
type columns [11]column

// read gathers the fields of message. A field that occurs several times is one list.
func (c *columns) read(message []byte) error {
	*c = columns{}
	return eachField(message, func(f field) error {
		switch {
		case int(f.number) >= len(c):
		case c[f.number].data == nil:
			c[f.number].data = f.data[:len(f.data):len(f.data)] // So that append copies.
		default:
			c[f.number].data = append(c[f.number].data, f.data...)
		}
		return nil
	})
}

func (c *column) more() bool { return len(c.data) > 0 }

func (c *column) next() uint64 {
	value, n := protowire.ConsumeVarint(c.data)
	if n < 0 {
		c.data, c.overrun = nil, true
		return 0
	}
	c.data = c.data[n:]
	return value
}

// nextOr reads a column that may be absent.
func (c *column) nextOr(absent uint64) uint64 {
	if !c.more() {
		return absent
	}
	return c.next()
}

// nextDelta reads a list that holds each value's difference from the one before.
func (c *column) nextDelta() int64 {
	c.sum += protowire.DecodeZigZag(c.next())
	return c.sum
}

// spent reports whether every column was read exactly to its end.
func spent(all ...*column) bool {
	for _, c := range all {
		if c.overrun || c.more() {
			return false
		}
	}
	return true
}
