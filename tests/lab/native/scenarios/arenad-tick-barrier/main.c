// A game server whose simulation threads meet at a barrier for each tick.
#include <pthread.h>
#include <sys/epoll.h>
#include <time.h>

#include "../../lab.h"

enum { SHARDS = 6, PLAYERS = 3 };

static pthread_barrier_t tick_start;
static long positions[SHARDS];
static int listener;

static void wait_for_next_tick(void) { pthread_barrier_wait(&tick_start); }

void* shard_loop(void* arg) {
  long* position = arg;
  lab_name_thread("sim");
  for (;;) {
    wait_for_next_tick();
    ++*position;
  }
}

static void sleep_until_tick(struct timespec* due) {
  ++due->tv_sec;
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, due, NULL);
}

void* clock_loop(void* unused) {
  (void)unused;
  struct timespec due;
  lab_name_thread("tick-timer");
  for (;;) {
    clock_gettime(CLOCK_MONOTONIC, &due);
    sleep_until_tick(&due);
    pthread_barrier_wait(&tick_start);
  }
}

static void watch(int poller, int fd) {
  struct epoll_event event = {.events = EPOLLIN, .data.fd = fd};
  lab_check(epoll_ctl(poller, EPOLL_CTL_ADD, fd, &event) == 0, "epoll_ctl");
}

void* net_loop(void* unused) {
  (void)unused;
  char input[32];
  const int poller = epoll_create1(0);
  lab_name_thread("net");
  watch(poller, listener);
  for (;;) {
    struct epoll_event event;
    if (epoll_wait(poller, &event, 1, -1) != 1) continue;
    if (event.data.fd == listener) {
      watch(poller, accept(listener, NULL, NULL));
    } else if (recv(event.data.fd, input, sizeof input, 0) > 0) {
      send(event.data.fd, "ack", 3, 0);
    } else {
      close(event.data.fd);
    }
  }
}

int main(void) {
  sigset_t stop;
  int received = 0;
  lab_init();
  listener = lab_listen();
  lab_clients(listener, PLAYERS, 700, "move");
  sigemptyset(&stop);
  sigaddset(&stop, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop, NULL);
  pthread_barrier_init(&tick_start, NULL, SHARDS + 1);
  for (int i = 0; i < SHARDS; ++i) lab_threads(1, shard_loop, &positions[i]);
  lab_threads(1, clock_loop, NULL);
  lab_threads(1, net_loop, NULL);
  lab_ready();
  return sigwait(&stop, &received);
}
