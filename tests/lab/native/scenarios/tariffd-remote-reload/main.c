// A call-rating server that reloads its tariffs from a slow master under the write lock.
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>

#include "../../lab.h"

#define NOINLINE __attribute__((noinline))

enum { RATERS = 7, PAGES = 100 };

static pthread_rwlock_t tariff_lock = PTHREAD_RWLOCK_INITIALIZER;
static long tariff_rows;
static sem_t reloading;
static int listener, master_fd, console_fd;

NOINLINE int NetWaitReadable(int fd) {
  struct pollfd watched = {fd, POLLIN, 0};
  return poll(&watched, 1, -1) == 1;
}

NOINLINE long RpcCall(int fd, const char* method) {
  char reply[64];
  send(fd, method, strlen(method), 0);
  return NetWaitReadable(fd) ? recv(fd, reply, sizeof reply, 0) + 1 : 0;  // NOLINT(*BlockInCriticalSection)
}

NOINLINE void TariffTable_Reload(void) {
  pthread_rwlock_wrlock(&tariff_lock);
  sem_post(&reloading);
  for (int page = 0; page < PAGES; ++page) tariff_rows += RpcCall(master_fd, "NextPage");
  pthread_rwlock_unlock(&tariff_lock);
}

NOINLINE long TariffTable_Lookup(long prefix) {
  pthread_rwlock_rdlock(&tariff_lock);
  const long rate = tariff_rows + prefix;
  pthread_rwlock_unlock(&tariff_lock);
  return rate;
}

NOINLINE void RateCall(int fd, long prefix) {
  const long rate = TariffTable_Lookup(prefix);
  send(fd, &rate, sizeof rate, 0);
}

static void* RaterMain(void* unused) {
  char record[64];
  const int fd = accept(listener, NULL, NULL);
  lab_check(fd >= 0, "accept");
  for (ssize_t size; (size = recv(fd, record, sizeof record, 0)) > 0;) RateCall(fd, size);
  return unused;
}

static void* SyncMain(void* unused) {
  do {
    TariffTable_Reload();
  } while (sleep(60) == 0);
  return unused;
}

static void* ConsoleMain(void* unused) {
  char command[64];
  while (NetWaitReadable(console_fd) && recv(console_fd, command, sizeof command, 0) > 0) puts("command");
  return unused;
}

static void* LicenceMain(void* unused) {
  while (sleep(45) == 0) puts("licence checked");
  return unused;
}

int main(void) {
  lab_init();
  master_fd = lab_backend(1700);
  console_fd = lab_backend(0);
  listener = lab_listen();
  lab_clients(listener, RATERS, 20, "call");
  sem_init(&reloading, 0, 0);
  lab_threads(1, ConsoleMain, NULL);
  lab_threads(1, LicenceMain, NULL);
  lab_threads(1, SyncMain, NULL);
  sem_wait(&reloading);
  const pthread_t thread = lab_threads(RATERS, RaterMain, NULL);
  lab_ready();
  pthread_join(thread, NULL);
  return 0;
}
