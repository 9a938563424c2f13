// A lightly loaded sensor pipeline over semaphore rings, with a supervisor that waits for a long-lived child.
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>

#include "../../lab.h"

enum { SLOTS = 16 };

struct ring {
  sem_t filled, vacant;
  pthread_mutex_t lock;
  unsigned head, tail;
  int values[SLOTS];
};

static struct ring raw, calibrated;

static void ring_init(struct ring* ring) {
  sem_init(&ring->filled, 0, 0);
  sem_init(&ring->vacant, 0, SLOTS);
  pthread_mutex_init(&ring->lock, NULL);
}

__attribute__((noinline)) void ring_put(struct ring* ring, int value) {
  sem_wait(&ring->vacant);
  pthread_mutex_lock(&ring->lock);
  ring->values[ring->tail++ % SLOTS] = value;
  pthread_mutex_unlock(&ring->lock);
  sem_post(&ring->filled);
}

__attribute__((noinline)) int ring_get(struct ring* ring) {
  sem_wait(&ring->filled);
  pthread_mutex_lock(&ring->lock);
  const int value = ring->values[ring->head++ % SLOTS];
  pthread_mutex_unlock(&ring->lock);
  sem_post(&ring->vacant);
  return value;
}

static void* collector(void* listener) {
  unsigned char sample[16];
  const int fd = accept(*(int*)listener, NULL, NULL);
  while (fd >= 0 && recv(fd, sample, sizeof sample, 0) > 0) {
    ring_put(&raw, sample[0]);
    send(fd, "+", 1, 0);
  }
  return NULL;
}

static void* calibrator(void* unused) {
  for (;;) ring_put(&calibrated, ring_get(&raw) - 48);
  return unused;
}

static void* recorder(void* unused) {
  for (;;) fprintf(stderr, "%d\n", ring_get(&calibrated));  // NOLINT(*UnsafeBufferHandling): glibc has no fprintf_s
  return unused;
}

static void* supervise_plugin(void* child) {
  if (waitpid(*(pid_t*)child, NULL, 0) > 0) fputs("plugin ended\n", stderr);
  return NULL;
}

static void* command_listener(void* socket) {
  char command[32];
  while (read(*(int*)socket, command, sizeof command) > 0) fputs("command\n", stderr);
  return NULL;
}

int main(void) {
  lab_init();
  pid_t plugin = lab_fork();
  while (plugin == 0) pause();
  int control = lab_backend(0);
  int listener = lab_listen();
  lab_clients(listener, 4, 350, "7");
  ring_init(&raw);
  ring_init(&calibrated);
  lab_threads(1, supervise_plugin, &plugin);
  lab_threads(1, command_listener, &control);
  lab_threads(2, recorder, NULL);
  lab_threads(3, calibrator, NULL);
  const pthread_t thread = lab_threads(4, collector, &listener);
  lab_ready();
  pthread_join(thread, NULL);
}
