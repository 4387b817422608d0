package main

import (
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestACommandThatIsStuckIsGivenUpAfterItsGrace(t *testing.T) {
	a := &app{}
	a.stay(time.Hour)
	synctest.Test(t, func(t *testing.T) {
		a.interrupts = make(chan os.Signal, 1)
		a.interrupts <- os.Interrupt
		began, stopped := time.Now(), false
		a.awaitStuck(func() { stopped = true })
		if waited := time.Since(began); !stopped || waited != time.Hour+closingTime {
			t.Errorf("stopped is %v, after %v", stopped, waited)
		}
	})
}

func TestCallRefusesALongLineAndGoesOn(t *testing.T) {
	const request = `{"method":"isInstalled"}`
	newShell(t).piping(request+" \n"+request+"\n").run("call --max-line 24").want(0, `^.*limit of 24 bytes.*\n\{"ok":true,"result":true\}\n$`)
}
