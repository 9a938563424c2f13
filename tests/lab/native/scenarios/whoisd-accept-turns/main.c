// A pre-threaded server whose spare workers queue on a mutex for their turn to accept.
#include <pthread.h>

#include "../../lab.h"

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static int listener;

static int next_client(void) {
  pthread_mutex_lock(&turn);
  const int fd = accept(listener, NULL, NULL);
  pthread_mutex_unlock(&turn);
  return fd;
}

static void answer_query(int fd) {
  char query[64];
  if (fd >= 0 && recv(fd, query, sizeof query, 0) > 0) send(fd, "no match\n", 9, 0);
  close(fd);
}

static void* child_main(void* unused) {
  lab_name_thread("whois-child");
  for (;;) answer_query(next_client());
  return unused;
}

static void* zone_reloader(void* unused) {
  lab_name_thread("zone-reload");
  while (sleep(60) == 0) fputs("zones unchanged\n", stderr);
  return unused;
}

int main(void) {
  lab_init();
  listener = lab_listen();
  lab_clients(listener, 2, 300, "example.test\n");
  lab_threads(1, zone_reloader, NULL);
  lab_threads(8, child_main, NULL);
  lab_ready();
  for (;;) pause();
}
