// Command market is an HTTP server with its own clients, and one fault or none.
//
// usage: market SCENARIO FOLDER
//
// It writes three dumps in each of pprof's two forms to FOLDER, prints "ready", and runs on.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"time"
)

const clients = 12

type stall struct {
	mutex   sync.Mutex
	tickets chan chan bool
	permits chan bool
	vendor  string
}

func (s *stall) askVendor() {
	if reply, err := http.Get(s.vendor); err == nil {
		reply.Body.Close()
	}
}

func (s *stall) quote() {
	s.permits <- true
	s.askVendor()
	<-s.permits
}

func (s *stall) order() {
	done := make(chan bool)
	s.tickets <- done
	<-done
}

func (s *stall) wrapGoods() { time.Sleep(time.Second) }

func (s *stall) clerk() {
	for done := range s.tickets {
		s.wrapGoods()
		close(done)
	}
}

var printers atomic.Int32

func (s *stall) label() {
	var group sync.WaitGroup
	group.Add(1)
	go func() {
		defer group.Done()
		printer := exec.Command("cat")
		if _, err := printer.StdinPipe(); err == nil && printer.Start() == nil {
			printers.Add(1)
			_ = printer.Wait()
		}
	}()
	group.Wait()
}

func (s *stall) count() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
}

// The answer comes too late for anybody to receive it.
func (s *stall) haggle() {
	answer := make(chan bool)
	go func() { answer <- true }()
}

type till struct{ mutex sync.Mutex }
type safe struct{ mutex sync.Mutex }

var bothLocked sync.WaitGroup

func meet(group *sync.WaitGroup) {
	group.Done()
	group.Wait()
}

func (t *till) bank(s *safe) {
	t.mutex.Lock()
	meet(&bothLocked)
	s.take()
}

func (t *till) take() { t.mutex.Lock() }

func (s *safe) refill(t *till) {
	s.mutex.Lock()
	meet(&bothLocked)
	t.take()
}

func (s *safe) take() { s.mutex.Lock() }

func listen() net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	return listener
}

func handlerFor(scenario string) func(*http.Request) {
	// Nobody accepts the vendor's connections, so it never answers.
	vendor := listen()
	s := &stall{tickets: make(chan chan bool), permits: make(chan bool, 2), vendor: "http://" + vendor.Addr().String()}
	switch scenario {
	case "frozen-vendor":
		return func(*http.Request) { s.askVendor(); runtime.KeepAlive(vendor) }
	case "semaphore":
		return func(*http.Request) { s.quote(); runtime.KeepAlive(vendor) }
	case "slow-worker":
		go s.clerk()
		return func(*http.Request) { s.order() }
	case "no-worker":
		return func(*http.Request) { s.order() }
	case "child":
		return func(*http.Request) { s.label() }
	case "never-unlocked":
		s.mutex.Lock()
		return func(*http.Request) { s.count() }
	case "goroutine-leak":
		return func(*http.Request) { s.haggle() }
	case "long-poll":
		return func(request *http.Request) { <-request.Context().Done() }
	case "crossed-locks":
		t, v := &till{}, &safe{}
		bothLocked.Add(2)
		go t.bank(v)
		go v.refill(t)
	}
	return func(*http.Request) { s.count() }
}

// The clients speak HTTP by hand, so that only the server's own calls have net/http's client in their stacks.
func client(address string) {
	connection, err := net.Dial("tcp", address)
	for reply := make([]byte, 1024); err == nil; time.Sleep(50 * time.Millisecond) {
		if _, err = io.WriteString(connection, "GET / HTTP/1.1\r\nHost: market\r\n\r\n"); err == nil {
			_, err = connection.Read(reply)
		}
	}
}

func writeDump(path string, debug int) {
	file, err := os.Create(path)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	if err := pprof.Lookup("goroutine").WriteTo(file, debug); err != nil {
		log.Fatal(err)
	}
}

func main() {
	handle := handlerFor(os.Args[1])
	listener := listen()
	var requests atomic.Int32
	handler := func(_ http.ResponseWriter, request *http.Request) {
		requests.Add(1)
		handle(request)
	}
	go func() { log.Fatal(http.Serve(listener, http.HandlerFunc(handler))) }()
	for i := 0; i < clients; i++ {
		go client(listener.Addr().String())
	}
	// On a busy machine the clients, and then the children, take a while to start.
	for requests.Load() < clients || (os.Args[1] == "child" && printers.Load() < clients) {
		time.Sleep(10 * time.Millisecond)
	}
	for number := 1; number <= 3; number++ {
		time.Sleep(400 * time.Millisecond)
		writeDump(fmt.Sprintf("%s/full-%d.txt", os.Args[2], number), 2)
		writeDump(fmt.Sprintf("%s/counted-%d.txt", os.Args[2], number), 1)
	}
	fmt.Println("ready")
	select {}
}
