// A mail relay that writes its audit trail, under a lock, to a log processor that has stopped reading.
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>

#include "../../lab.h"

struct trail {
  pthread_mutex_t lock;
  FILE* file;
  long sequence;
};

static struct trail audit = {PTHREAD_MUTEX_INITIALIZER, NULL, 0};

static void emit_record(FILE* file, long sequence, const char* text) {
  fprintf(file, "%08ld %-2000s\n", sequence, text);  // NOLINT(*UnsafeBufferHandling): glibc has no fprintf_s
  fflush(file);
}

static void trail_append(struct trail* trail, const char* text) {
  pthread_mutex_lock(&trail->lock);
  emit_record(trail->file, ++trail->sequence, text);
  pthread_mutex_unlock(&trail->lock);
}

static void smtp_session(int fd) {
  char line[64] = "";
  while (fd >= 0 && recv(fd, line, sizeof line - 1, 0) > 0) {
    trail_append(&audit, line);
    send(fd, "250 ok", 6, 0);
  }
  close(fd);
}

static void* smtp_worker(void* listener) {
  for (;;) smtp_session(accept(*(int*)listener, NULL, NULL));
  return NULL;
}

static void* queue_runner(void* unused) {
  while (poll(NULL, 0, 15000) == 0) fputs("no deferred mail\n", stderr);
  return unused;
}

static void* signal_thread(void* signals) {
  for (int number; sigwait(signals, &number) == 0;) fputs("reloading\n", stderr);
  return NULL;
}

static FILE* open_log_processor(void) {
  int ends[2];
  lab_check(pipe(ends) == 0, "pipe");
  if (lab_fork() == 0) {
    for (;;) pause();
  }
  close(ends[0]);
  return fdopen(ends[1], "w");
}

int main(void) {
  sigset_t signals;
  lab_init();
  audit.file = open_log_processor();
  int listener = lab_listen();
  lab_clients(listener, 8, 5, "RCPT TO:<postmaster>");
  sigemptyset(&signals);
  sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, NULL);
  lab_threads(1, signal_thread, &signals);
  lab_threads(1, queue_runner, NULL);
  const pthread_t thread = lab_threads(10, smtp_worker, &listener);
  lab_ready();
  pthread_join(thread, NULL);
}
