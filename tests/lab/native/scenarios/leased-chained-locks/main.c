// An address server in which requests queue on one lock, whose owner waits for another that a sleeper holds.
#include <pthread.h>

#include "../../lab.h"

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static int next_address;

int pool_take_address(void) {
  pthread_mutex_lock(&pool_lock);
  const int address = ++next_address;
  pthread_mutex_unlock(&pool_lock);
  return address;
}

void probe_backoff(int attempt) { sleep(1U << attempt); }  // NOLINT(*BlockInCriticalSection): the injected fault

void pool_reclaim(void) {
  pthread_mutex_lock(&pool_lock);
  for (int attempt = 1; attempt < 7; ++attempt) probe_backoff(attempt);
  next_address = 0;
  pthread_mutex_unlock(&pool_lock);
}

int lease_grant(void) {
  pthread_mutex_lock(&table_lock);
  const int address = pool_take_address();
  pthread_mutex_unlock(&table_lock);
  return address;
}

void* request_loop(void* listener) {
  char packet[32];
  const int fd = accept(*(int*)listener, NULL, NULL);
  while (fd >= 0 && recv(fd, packet, sizeof packet, 0) > 0) {
    const int address = lease_grant();
    send(fd, &address, sizeof address, 0);
  }
  return NULL;
}

void* reclaimer_loop(void* unused) {
  while (usleep(100000) == 0) pool_reclaim();
  return unused;
}

void* failover_loop(void* unused) {
  while (sleep(2) == 0) fputs("primary\n", stderr);
  return unused;
}

int main(void) {
  lab_init();
  int listener = lab_listen();
  lab_clients(listener, 8, 25, "DISCOVER");
  lab_threads(1, failover_loop, NULL);
  lab_threads(1, reclaimer_loop, NULL);
  const pthread_t thread = lab_threads(8, request_loop, &listener);
  lab_ready();
  pthread_join(thread, NULL);
}
