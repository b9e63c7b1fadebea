// A goroutine whose stack grows, and so moves, during the call; or which parks in the call; or
// which reads the clock, as the runtime does on the thread's system stack.
// Usage: moving_stack grow|sleep|clock
package main

import (
	"fmt"
	"os"
	"time"
)

var sink int

//go:noinline
func descend(depth int) int {
	var pad [64]int
	pad[depth%64] = depth
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + pad[depth*7%64]
}

//go:noinline
func work(mode string) {
	if mode == "clock" {
		for start := time.Now(); time.Since(start) < 20*time.Millisecond; {
			sink += time.Now().Second()
		}
		return
	}
	if mode == "grow" {
		sink += descend(200)
	} else {
		time.Sleep(20 * time.Millisecond)
	}
	for start := time.Now(); time.Since(start) < 20*time.Millisecond; {
		for i := 0; i < 20000; i++ {
			sink += i
		}
	}
}

func main() {
	for i := 0; i < 30; i++ {
		done := make(chan bool)
		go func() { work(os.Args[1]); done <- true }()
		<-done
	}
	fmt.Println("ok")
}
