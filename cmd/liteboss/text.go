package main

import (
	"bytes"
	"errors"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// encodingOf recognises UTF-16 and UTF-32 by a byte order mark, or by the zeros of a first character that is ASCII.
func encodingOf(content []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(content, []byte(prefix)) }
	zero := func(from, to int) bool {
		return len(content) >= to && bytes.Count(content[from:to], []byte{0}) == to-from
	}
	switch {
	case zero(0, 2):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case zero(2, 4):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\xfe\xff"), zero(0, 1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case starts("\xff\xfe"), zero(1, 2):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

// decodeText returns a file as people save it in UTF-8, with \n for every end of line. It guesses no code page.
func decodeText(content []byte) ([]byte, error) {
	if wide := encodingOf(content); wide != nil {
		decoded, decodeErr := wide.NewDecoder().Bytes(content)
		again, encodeErr := wide.NewEncoder().Bytes(decoded)
		if errors.Join(decodeErr, encodeErr) != nil || !bytes.Equal(again, content) {
			return nil, invalid("it begins as UTF-16 or UTF-32, but is damaged or cut short")
		}
		content = decoded
	}
	if bytes.Contains(content, []byte("\r")) {
		content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	number := 1
	for line := range bytes.Lines(content) {
		if !utf8.Valid(line) {
			return nil, invalid("line %d is not UTF-8: save the file as UTF-8 or UTF-16", number)
		}
		number++
	}
	return bytes.TrimSuffix(bytes.TrimLeft(content, byteOrderMark), []byte("\x1a")), nil
}

func readTextFile(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, err = decodeText(content)
	}
	return string(content), err
}
