// A metrics store whose ingest pipeline ends at a table that a roll-up keeps locked.
#include <pthread.h>
#include <semaphore.h>

#include "../../lab.h"

#define NOINLINE __attribute__((noinline))
#define FIFO_INIT {.mu = PTHREAD_MUTEX_INITIALIZER, .room = PTHREAD_COND_INITIALIZER, .data = PTHREAD_COND_INITIALIZER}

enum { DEPTH = 4, AGENTS = 5, POINTS = 4096 };

struct fifo {
  pthread_mutex_t mu;
  pthread_cond_t room, data;
  int head, used;
  long slot[DEPTH];
};

struct tsdb {
  pthread_mutex_t mu;
  long points[POINTS];
  long median;
};

static struct fifo samples = FIFO_INIT;
static struct fifo alerts = FIFO_INIT;
static struct tsdb store = {.mu = PTHREAD_MUTEX_INITIALIZER};
static sem_t rollup_begun;
static int listener;

NOINLINE void fifo_add(struct fifo* f, long value) {
  pthread_mutex_lock(&f->mu);
  while (f->used == DEPTH) pthread_cond_wait(&f->room, &f->mu);
  f->slot[(f->head + f->used++) % DEPTH] = value;
  pthread_cond_signal(&f->data);
  pthread_mutex_unlock(&f->mu);
}

NOINLINE long fifo_remove(struct fifo* f) {
  pthread_mutex_lock(&f->mu);
  while (f->used == 0) pthread_cond_wait(&f->data, &f->mu);
  const long value = f->slot[f->head];
  f->head = (f->head + 1) % DEPTH;
  --f->used;
  pthread_cond_signal(&f->room);
  pthread_mutex_unlock(&f->mu);
  return value;
}

NOINLINE void tsdb_append(struct tsdb* db, long value) {
  pthread_mutex_lock(&db->mu);
  db->points[value % POINTS] = value;
  pthread_mutex_unlock(&db->mu);
}

NOINLINE long rank_points(const long* points, long windows) {
  long sum = 0;
  for (long w = 0; w < windows; ++w) {
    for (int i = 0; i < POINTS; ++i) sum += points[i] < points[w % POINTS];
  }
  return sum / windows;
}

NOINLINE void tsdb_rollup(struct tsdb* db, long windows) {
  pthread_mutex_lock(&db->mu);
  sem_post(&rollup_begun);
  db->median = rank_points(db->points, windows);
  pthread_mutex_unlock(&db->mu);
}

static void* agent_session(void* unused) {
  char line[64];
  const int fd = accept(listener, NULL, NULL);
  lab_check(fd >= 0, "accept");
  for (ssize_t size; (size = recv(fd, line, sizeof line, 0)) > 0;) {
    fifo_add(&samples, size);
    send(fd, "ok", 2, 0);
  }
  return unused;
}

static void* ingest_main(void* unused) {
  for (long value; (value = fifo_remove(&samples)) >= 0;) {
    tsdb_append(&store, value);
    if (value > 1000) fifo_add(&alerts, value);
  }
  return unused;
}

static void* alert_main(void* unused) {
  for (long value; (value = fifo_remove(&alerts)) >= 0;) printf("alert %ld\n", value);
  return unused;
}

static void* retention_main(void* unused) {
  do {
    tsdb_rollup(&store, 1L << 36);
  } while (sleep(60) == 0);
  return unused;
}

static void* uptime_main(void* unused) {
  while (sleep(30) == 0) puts("alive");
  return unused;
}

int main(void) {
  lab_init();
  listener = lab_listen();
  lab_clients(listener, AGENTS, 10, "load 1");
  sem_init(&rollup_begun, 0, 0);
  lab_threads(1, retention_main, NULL);
  sem_wait(&rollup_begun);
  lab_threads(1, uptime_main, NULL);
  lab_threads(2, alert_main, NULL);
  lab_threads(2, ingest_main, NULL);
  lab_threads(AGENTS, agent_session, NULL);
  lab_ready();
  for (;;) pause();
}
