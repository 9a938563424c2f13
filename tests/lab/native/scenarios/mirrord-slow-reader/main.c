// A package index behind a writer-preferring rwlock, which a reader holds while sending to a stalled replica.
#include <pthread.h>

#include "../../lab.h"

struct index {
  pthread_rwlock_t lock;
  long generation;
  char entries[65536];
};

static int replica;
static struct index packages;

long index_lookup(struct index* index) {
  pthread_rwlock_rdlock(&index->lock);
  const long generation = index->generation;
  pthread_rwlock_unlock(&index->lock);
  return generation;
}

void index_update(struct index* index) {
  pthread_rwlock_wrlock(&index->lock);
  index->generation++;
  pthread_rwlock_unlock(&index->lock);
}

static void stream_entries(int fd, const char* entries, size_t size) {
  for (int page = 0; page < 1000 && send(fd, entries, size, 0) > 0;) ++page;
}

void dump_index(struct index* index, int fd) {
  pthread_rwlock_rdlock(&index->lock);
  stream_entries(fd, index->entries, sizeof index->entries);
  pthread_rwlock_unlock(&index->lock);
}

static void* replication_thread(void* unused) {
  lab_name_thread("repl");
  dump_index(&packages, replica);
  return unused;
}

static void* client_thread(void* listener) {
  char request[16];
  lab_name_thread("client");
  const int fd = accept(*(int*)listener, NULL, NULL);
  while (fd >= 0 && recv(fd, request, sizeof request, 0) > 0) {
    if (request[0] == 'P') index_update(&packages);
    const long generation = index_lookup(&packages);
    send(fd, &generation, sizeof generation, 0);
  }
  return NULL;
}

static void* watchdog_thread(void* unused) {
  lab_name_thread("watchdog");
  while (usleep(900000) == 0) fputs("alive\n", stderr);
  return unused;
}

int main(void) {
  pthread_rwlockattr_t attributes;
  lab_init();
  pthread_rwlockattr_init(&attributes);
  pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
  pthread_rwlock_init(&packages.lock, &attributes);
  replica = lab_backend(LAB_NEVER);
  int listener = lab_listen();
  lab_clients(listener, 7, 30, "GET zlib");
  lab_clients(listener, 1, 100, "PUT zlib");
  lab_threads(1, watchdog_thread, NULL);
  lab_threads(1, replication_thread, NULL);
  lab_threads(9, client_thread, &listener);
  lab_ready();
  for (;;) pause();
}
