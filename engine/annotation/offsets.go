package annotation

// Cursor converts between byte offsets and SQL's character offsets, both from
// 0. It is quick when offsets come in order. It counts as SQLite's substr
// does, even in text that is not valid UTF-8.
type Cursor struct {
	Text        string
	byte, chars int
}

// Chars returns how many characters come before a byte offset.
func (c *Cursor) Chars(offset int) int {
	if offset < c.byte {
		c.byte, c.chars = 0, 0
	}
	for offset = min(offset, len(c.Text)); c.byte < offset; {
		c.step()
	}
	return c.chars
}

// Bytes returns how many bytes come before a character offset.
func (c *Cursor) Bytes(offset int) int {
	if offset < c.chars {
		c.byte, c.chars = 0, 0
	}
	for c.chars < offset && c.byte < len(c.Text) {
		c.step()
	}
	return c.byte
}

func (c *Cursor) step() {
	lead := c.Text[c.byte]
	c.byte++
	c.chars++
	for lead >= 0xC0 && c.byte < len(c.Text) && c.Text[c.byte]&0xC0 == 0x80 {
		c.byte++
	}
}
