package broker

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Embedded is a NATS server in this process. It listens only on loopback, and admits only those with its token.
type Embedded struct {
	// Access holds the token, and TokenFile is a copy that only this user can read. On Windows it has its folder's
	// permissions instead.
	Access    Access
	TokenFile string
	server    *server.Server
}

// Embed starts a server that keeps its data in a folder, and takes up what an earlier one left there.
func Embed(dir string) (*Embedded, error) {
	e := &Embedded{Access: Access{Token: rand.Text()}, TokenFile: filepath.Join(dir, "token")}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(e.TokenFile, []byte(e.Access.Token+"\n"), 0o600); err != nil {
		return nil, err
	}
	var err error
	e.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: e.Access.Token, AuthTimeout: 30,
		JetStream: true, StoreDir: dir, SyncAlways: true, NoSigs: true,
	})
	if err != nil {
		return nil, fmt.Errorf("starting the embedded NATS server: %w", err)
	}
	var log fatalLog
	e.server.SetLogger(&log, false, false)
	e.server.Start()
	if err = log.err(); err == nil && !e.server.ReadyForConnections(time.Minute) {
		err = errors.New("it was not ready within a minute")
	}
	if err != nil {
		e.Close()
		return nil, fmt.Errorf("starting the embedded NATS server in %s: %w", dir, err)
	}
	e.Access.URL = e.server.ClientURL()
	return e, nil
}

// Close stops the server, and leaves its data.
func (e *Embedded) Close() {
	e.server.Shutdown()
	e.server.WaitForShutdown()
	_ = os.Remove(e.TokenFile) // The token is of no more use.
}

// fatalLog keeps the server's reason for not starting, and drops the rest.
type fatalLog struct{ reason atomic.Pointer[error] }

func (l *fatalLog) err() error {
	if reason := l.reason.Load(); reason != nil {
		return *reason
	}
	return nil
}

func (l *fatalLog) Fatalf(format string, args ...any) {
	l.reason.CompareAndSwap(nil, new(fmt.Errorf(format, args...)))
}

func (*fatalLog) Noticef(string, ...any) {}
func (*fatalLog) Warnf(string, ...any)   {}
func (*fatalLog) Errorf(string, ...any)  {}
func (*fatalLog) Debugf(string, ...any)  {}
func (*fatalLog) Tracef(string, ...any)  {}
