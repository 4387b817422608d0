package starttime

import (
	"slices"
	"strings"
)

// abbreviateZone takes a word of Postgres's default set of zone abbreviations.
func (ts *timestamp) abbreviateZone(word string) (stated part, known bool) {
	if minutes, ok := standardZones[word]; ok {
		ts.offset = minutes * 60
		return partZone, true
	}
	if minutes, ok := summerZones[word]; ok {
		ts.offset = minutes * 60
		return partZone | partSummerZone, true
	}
	if slices.Contains(movingZones, word) {
		ts.namedZone = true
		ts.unsupported = unsupportedError("the offset of " + strings.ToUpper(word) + " depends on the date; give an offset or an IANA zone name")
		return partZone, true
	}
	return 0, false
}

// Offsets are in minutes east of UTC.
//
//nolint:misspell // one is Tahiti's
var standardZones = byWord(map[string]int64{
	"hst taht":                              -600,
	"mart":                                  -570,
	"akst gamt":                             -540,
	"pst":                                   -480,
	"mst":                                   -420,
	"cst galt":                              -360,
	"act cot est pet":                       -300,
	"amt ast bot":                           -240,
	"nft nst":                               -210,
	"bra brt gft pmst uyt wgt":              -180,
	"fnt":                                   -120,
	"azot egt":                              -60,
	"gmt uct ut utc wet z zulu":             0,
	"cet met mez wat":                       60,
	"eet ist sast":                          120,
	"eat fet":                               180,
	"irt":                                   210,
	"mut ret sct":                           240,
	"aft":                                   270,
	"mvt pkt tft tjt uzt":                   300,
	"npt":                                   345,
	"almt bdt btt xjt":                      360,
	"mmt":                                   390,
	"cxt ict wast":                          420,
	"awst bnt bort cct hkt myt pht":         480,
	"acwst":                                 525,
	"jayt jst kst pwt":                      540,
	"acst cast":                             570,
	"aest chut ddut ligt mpt pgt trut yapt": 600,
	"lhst":                                  630,
	"pont vut":                              660,
	"fjt gilt mht nzst nzt tvt wakt wft":    720,
	"chast":                                 765,
	"tot":                                   780,
})

var summerZones = byWord(map[string]int64{
	"akdt":                              -480,
	"pdt":                               -420,
	"mdt":                               -360,
	"cdt":                               -300,
	"edt":                               -240,
	"adt clst pyst":                     -180,
	"ndt":                               -150,
	"brst pmdt uyst wgst":               -120,
	"fnst":                              -60,
	"azost egst":                        0,
	"bst wetdst":                        60,
	"bdst cest cetdst mest mesz metdst": 120,
	"eest eetdst idt":                   180,
	"msd":                               240,
	"must":                              300,
	"kgst pkst uzst yekst":              360,
	"almst":                             420,
	"wadt":                              480,
	"awsst ulast wdt":                   540,
	"kdt":                               600,
	"acdt acsst cadt sadt":              630,
	"aedt aesst":                        660,
	"fjst nzdt":                         780,
	"chadt":                             825,
})

// Postgres looks these up in the history of a zone, which Go does not expose.
var movingZones = strings.Fields(`
	amst anast anat arst art azst azt ckt clt davt easst east fkst fkt gest get gyt iot irkst irkt kgt kost krast
	krat lhdt lint lkt magst magt mawt msk novst novt nut omsst omst petst pett pyt sgt tkt tmt ulat vet vlast
	vlat volt yakst yakt yekt`)
