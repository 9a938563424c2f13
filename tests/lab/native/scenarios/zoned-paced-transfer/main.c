// A name server that paces a zone transfer under a read lock, which queries share.
#include <pthread.h>
#include <sys/eventfd.h>

#include "../../lab.h"

enum { RESOLVERS = 4, SIGNERS = 3, RECORDS = 1000 };

struct zone {
  pthread_rwlock_t lock;
  long serial;
};

static struct zone primary = {PTHREAD_RWLOCK_INITIALIZER, 1};
static int listener, secondary, sign_jobs;

static long zone_find(struct zone* z) {
  pthread_rwlock_rdlock(&z->lock);
  const long serial = z->serial;
  pthread_rwlock_unlock(&z->lock);
  return serial;
}

static void xfr_pace(void) { usleep(400 * 1000); }

static void zone_transfer(struct zone* z, int fd) {
  pthread_rwlock_rdlock(&z->lock);
  for (int i = 0; i < RECORDS; ++i) {
    send(fd, &z->serial, sizeof z->serial, 0);
    xfr_pace();
  }
  pthread_rwlock_unlock(&z->lock);
}

static void* xfr_task(void* z) {
  lab_name_thread("xfr-out");
  zone_transfer(z, secondary);
  return NULL;
}

static int next_query(int fd) {
  char packet[64];
  return read(fd, packet, sizeof packet) > 0;
}

static void* query_task(void* z) {
  lab_name_thread("query");
  const int fd = accept(listener, NULL, NULL);
  lab_check(fd >= 0, "accept");
  while (next_query(fd)) {
    const long answer = zone_find(z);
    send(fd, &answer, sizeof answer, 0);
  }
  return NULL;
}

static int signer_wait_for_job(void) {
  eventfd_t jobs = 0;
  return eventfd_read(sign_jobs, &jobs) == 0;
}

static void* signer_task(void* z) {
  lab_name_thread("signer");
  while (signer_wait_for_job()) printf("signed %ld\n", zone_find(z));
  return NULL;
}

int main(void) {
  lab_init();
  secondary = lab_backend(0);
  listener = lab_listen();
  lab_clients(listener, RESOLVERS, 600, "A www");
  sign_jobs = eventfd(0, EFD_SEMAPHORE);
  lab_threads(1, xfr_task, &primary);
  lab_threads(SIGNERS, signer_task, &primary);
  const pthread_t thread = lab_threads(RESOLVERS, query_task, &primary);
  lab_ready();
  pthread_join(thread, NULL);
  return 0;
}
