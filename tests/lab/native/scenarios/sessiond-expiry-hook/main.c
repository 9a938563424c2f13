// A session server whose expiry hook asks the locked table for its size.
#include <pthread.h>
#include <semaphore.h>

#include "../../lab.h"

enum { kWorkers = 6 };

typedef struct SessionTable {
  long live;
  pthread_mutex_t lock;
  void (*onExpire)(struct SessionTable*);
} SessionTable;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  long pending;
} AuditLog;

static AuditLog audit = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
static sem_t sweeping;
static int listener;
static int peerLink;

long sessionCount(SessionTable* table) {
  pthread_mutex_lock(&table->lock);
  const long live = table->live;
  pthread_mutex_unlock(&table->lock);
  return live;
}

void sessionTouch(SessionTable* table) {
  pthread_mutex_lock(&table->lock);
  ++table->live;
  pthread_mutex_unlock(&table->lock);
}

void sessionSweep(SessionTable* table) {
  pthread_mutex_lock(&table->lock);
  sem_post(&sweeping);
  for (; table->live > 0; --table->live) table->onExpire(table);
  pthread_mutex_unlock(&table->lock);
}

void publishGauge(SessionTable* table) { printf("sessions %ld\n", sessionCount(table)); }

void* sweeperThread(void* table) {
  for (;;) {
    sessionSweep(table);
    sleep(5);
  }
}

void handleCommand(SessionTable* table, int fd, const char* command) {
  if (command[0] == 'T') sessionTouch(table);
  send(fd, "+OK", 3, 0);
}

void* workerThread(void* table) {
  char command[32];
  const int fd = accept(listener, NULL, NULL);
  lab_check(fd >= 0, "accept");
  while (recv(fd, command, sizeof command, 0) > 0) handleCommand(table, fd, command);
  return NULL;
}

void* auditThread(void* arg) {
  AuditLog* log = arg;
  pthread_mutex_lock(&log->lock);
  for (;;) {
    while (log->pending == 0) pthread_cond_wait(&log->changed, &log->lock);
    log->pending = 0;
  }
}

void* gossipThread(void* unused) {
  char news[64];
  while (recv(peerLink, news, sizeof news, 0) > 0) puts("peer news");
  return unused;
}

int main(void) {
  static SessionTable table = {3, PTHREAD_MUTEX_INITIALIZER, publishGauge};
  lab_init();
  peerLink = lab_backend(0);
  listener = lab_listen();
  lab_clients(listener, kWorkers, 20, "TOUCH");
  sem_init(&sweeping, 0, 0);
  lab_threads(1, auditThread, &audit);
  lab_threads(1, gossipThread, NULL);
  lab_threads(1, sweeperThread, &table);
  sem_wait(&sweeping);
  const pthread_t thread = lab_threads(kWorkers, workerThread, &table);
  lab_ready();
  return pthread_join(thread, NULL);
}
