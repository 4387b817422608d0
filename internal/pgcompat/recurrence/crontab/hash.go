package crontab

import (
	"cmp"
	"hash/fnv"
	"regexp"
	"strconv"
	"strings"
)

// draws is the Mulberry32 generator, seeded by FNV-1a. That is cron-parser's pair, so the parity
// tests can compare H exactly. Changing it would move every stored schedule that has an H.
type draws uint32

func newDraws(seed string) *draws {
	hash := fnv.New32a()
	hash.Write([]byte(seed))
	return new(draws(hash.Sum32()))
}

// next returns a number in [0, 1).
func (d *draws) next() float64 {
	*d += 0x6d2b79f5
	z := uint32(*d)
	z = (z ^ z>>15) * (z | 1)
	z ^= z + (z^z>>7)*(z|61)
	return float64(z^z>>14) / (1 << 32)
}

var hashed = regexp.MustCompile(`H(?:\((\d+)-(\d+)\))?(?:/(\d+))?`)

// replaceHashes spells out each H, H(a-b), H/n and H(a-b)/n.
func (f field) replaceHashes(text string, draw float64) (string, error) {
	if !strings.Contains(text, "H") {
		return text, nil
	}
	var refusal error
	text = hashed.ReplaceAllStringFunc(text, func(hash string) string {
		values, err := f.hashValues(hashed.FindStringSubmatch(hash), draw)
		refusal = cmp.Or(refusal, err)
		return strings.Join(values, ",")
	})
	return text, refusal
}

// hashValues takes a match of hashed. A range is cut to the field's own, and a step that lands
// nowhere in it gives one value.
func (f field) hashValues(match []string, draw float64) ([]string, error) {
	low, high, step := f.low, f.high, number(match[3])
	if match[1] != "" {
		low, high = max(low, number(match[1])), min(high, number(match[2]))
	}
	if low > high {
		return nil, f.refuse("has no value from %d to %d in %q", f.low, f.high, match[0])
	}
	if step == 0 {
		return nil, f.refuse("has a step of 0 in %q", match[0])
	}
	var values []string
	for value := low; step > 0 && value <= high; value++ {
		if value%step == int(draw*float64(step)) {
			values = append(values, strconv.Itoa(value))
		}
	}
	if values == nil {
		values = append(values, strconv.Itoa(low+int(draw*float64(high-low+1))))
	}
	return values, nil
}
