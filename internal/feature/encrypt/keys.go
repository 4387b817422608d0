package encrypt

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	prefix     = `"liteboss:aes256gcm:`
	secretSize = 32
)

// isCiphertext reports whether JSON has the form of ciphertext.
func isCiphertext(json []byte) bool { return bytes.HasPrefix(json, []byte(prefix)) }

// keyPrefix returns the part of ciphertext that names its key.
func keyPrefix(ciphertext []byte) string {
	parts := bytes.SplitAfterN(ciphertext[len(prefix):], []byte(":"), 3)
	return prefix + string(parts[0]) + string(parts[1])
}

// place is where a value belongs. Its ciphertext opens nowhere else.
type place struct{ field, owner string }

// dataOf is the payload of the jobs with a root id.
func dataOf(rootID string) place { return place{"data", "job " + rootID} }

// outputOf is the output of the jobs with a root id.
func outputOf(rootID string) place { return place{"output", "job " + rootID} }

// scheduleOf is a schedule's payload. Neither a name nor a key can have a colon.
func scheduleOf(name, key string) place { return place{"data", "schedule " + name + ":" + key} }

func (p place) String() string { return p.field + " of " + p.owner }

type key struct {
	id string
	// fingerprint tells another secret under the same id, which the right one mends, from damage, which nothing does.
	fingerprint string
	cipher      cipher.AEAD
}

// Keys encrypt with the first key and decrypt with any. The zero value has none.
type Keys struct{ keys []key }

var keyID = regexp.MustCompile(`^[\w.-]{1,64}$`)

// Add appends a key.
func (k *Keys) Add(id string, secret []byte) error {
	switch {
	case !keyID.MatchString(id):
		// Not quoted, since it may be a secret in the wrong place.
		return errs.Assert("the id of key %d must be 1 to 64 letters, digits, underscores, hyphens or periods", len(k.keys)+1)
	case len(secret) != secretSize:
		return errs.Assert("the secret of key %s has %d bytes: it must have %d", id, len(secret), secretSize)
	case k.find(id) != nil:
		return errs.Assert("two keys have the id %s", id)
	}
	block, _ := aes.NewCipher(secret)              // the size is right
	aead, _ := cipher.NewGCMWithRandomNonce(block) // the block is AES
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte("liteboss key fingerprint"))
	k.keys = append(k.keys, key{id, hex.EncodeToString(mac.Sum(nil)[:4]), aead})
	return nil
}

func (k *Keys) find(id string) *key {
	if i := slices.IndexFunc(k.keys, func(key key) bool { return key.id == id }); i >= 0 {
		return &k.keys[i]
	}
	return nil
}

// require refuses to go on with an encrypted queue if there is no key.
func (k *Keys) require(queue string) error {
	if len(k.keys) == 0 {
		return missingKey("Queue %s holds encrypted data, and this process has no key", queue)
	}
	return nil
}

func missingKey(format string, args ...any) error {
	return errs.New(errs.ErrEncryption, errs.CodeKeyMissing, format, args...)
}

// seal encrypts JSON, after require has passed. NULL stays NULL.
func (k *Keys) seal(json []byte, at place) []byte {
	if json == nil {
		return nil
	}
	key := k.keys[0]
	text := []byte(prefix + key.id + ":" + key.fingerprint + ":")
	text = base64.RawURLEncoding.AppendEncode(text, key.cipher.Seal(nil, nil, json, []byte(at.String())))
	return append(text, '"')
}

// isOld reports whether JSON is ciphertext that seal would not make.
func (k *Keys) isOld(json []byte) bool {
	return isCiphertext(json) && len(k.keys) > 0 && !bytes.HasPrefix(json, []byte(prefix+k.keys[0].id+":"))
}

// open decrypts ciphertext, and returns any other JSON as it is.
func (k *Keys) open(json []byte, at place) ([]byte, error) {
	if !isCiphertext(json) {
		return json, nil
	}
	parts := bytes.SplitN(bytes.TrimSuffix(json[len(prefix):], []byte(`"`)), []byte(":"), 3)
	key := k.find(string(parts[0]))
	if len(parts) != 3 || key == nil && !keyID.Match(parts[0]) {
		return nil, damaged(at)
	}
	if key == nil {
		return nil, missingKey("The %v is encrypted with key %s, which this process does not have", at, parts[0])
	}
	sealed, err := base64.RawURLEncoding.AppendDecode(nil, parts[2])
	if err == nil {
		json, err = key.cipher.Open(nil, nil, sealed, []byte(at.String()))
	}
	switch {
	case err == nil:
		return json, nil
	case key.fingerprint != string(parts[1]):
		return nil, missingKey("The %v is encrypted with key %s, and this process has another secret under that id", at, key.id)
	}
	return nil, damaged(at)
}

func damaged(at place) error {
	return errs.New(errs.ErrEncryption, errs.CodeBadCiphertext, "The %v cannot be decrypted: it was altered, or belongs elsewhere", at)
}

// Seal encrypts a value that another feature keeps for a job, under the name of a field.
func (k *Keys) Seal(job *store.Job, field string, json []byte) ([]byte, error) {
	if err := k.require(job.Name); err != nil {
		return nil, err
	}
	return k.seal(json, place{field, "job " + job.RootID()}), nil
}

// Open undoes Seal.
func (k *Keys) Open(job *store.Job, field string, json []byte) ([]byte, error) {
	return k.open(json, place{field, "job " + job.RootID()})
}
