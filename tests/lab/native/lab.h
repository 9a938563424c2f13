// What the native scenarios share: loopback sockets, threads, peer processes and the ready signal.
// C and C++ programs include this file. For Rust it is compiled on its own, with LAB_API empty, and linked in.
#ifndef DUMPDIAG_TESTS_LAB_NATIVE_LAB_H
#define DUMPDIAG_TESTS_LAB_NATIVE_LAB_H

#include <arpa/inet.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef LAB_API
#define LAB_API static inline
#endif

enum { LAB_LIFETIME_SECONDS = 120, LAB_NEVER = LAB_LIFETIME_SECONDS * 1000 };

LAB_API void lab_check(int succeeded, const char* what) {
  if (succeeded) return;
  perror(what);
  _exit(1);
}

// Lets a debugger attach, and bounds the life of the process. Call it first.
LAB_API void lab_init(void) {
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);  // Fails only without Yama, where it is not needed.
  signal(SIGPIPE, SIG_IGN);
  alarm(LAB_LIFETIME_SECONDS);
}

LAB_API void lab_ready(void) {
  puts("ready");
  fflush(stdout);
}

LAB_API void lab_name_thread(const char* name) { prctl(PR_SET_NAME, name); }

// Starts count threads, at least one, and returns the last.
LAB_API pthread_t lab_threads(int count, void* (*body)(void*), void* argument) {
  pthread_t thread = 0;
  for (int i = 0; i < count; ++i) lab_check(pthread_create(&thread, NULL, body, argument) == 0, "pthread_create");
  return thread;
}

// Forks a process that ends with the calling thread. Returns 0 in the child.
LAB_API pid_t lab_fork(void) {
  const pid_t parent = getpid();
  const pid_t child = fork();
  lab_check(child >= 0, "fork");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(0);
    alarm(LAB_LIFETIME_SECONDS);
  }
  return child;
}

// Returns a socket that listens on an ephemeral loopback port.
LAB_API int lab_listen(void) {
  struct sockaddr_in address;
  memset(&address, 0, sizeof address);
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int fd = socket(AF_INET, SOCK_STREAM, 0);
  lab_check(fd >= 0 && bind(fd, (struct sockaddr*)&address, sizeof address) == 0 && listen(fd, 64) == 0, "listen");
  return fd;
}

LAB_API int lab_connect(int listener) {
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  lab_check(getsockname(listener, (struct sockaddr*)&address, &size) == 0, "getsockname");
  const int fd = socket(AF_INET, SOCK_STREAM, 0);
  lab_check(fd >= 0 && connect(fd, (struct sockaddr*)&address, size) == 0, "connect");
  return fd;
}

// Returns a connection to a new process, which echoes each message after delay_ms.
LAB_API int lab_backend(int delay_ms) {
  const int listener = lab_listen();
  if (lab_fork() == 0) {
    char message[256];
    const int fd = accept(listener, 0, 0);
    lab_check(fd >= 0, "accept");
    for (ssize_t size; (size = recv(fd, message, sizeof message, 0)) > 0;) {
      usleep(delay_ms * 1000);
      send(fd, message, size, 0);
    }
    _exit(0);
  }
  const int fd = lab_connect(listener);
  close(listener);
  return fd;
}

// Starts count processes. Each sends request, awaits the reply and pauses, and reconnects if the server hung up.
LAB_API void lab_clients(int listener, int count, int pause_ms, const char* request) {
  for (int i = 0; i < count; ++i) {
    if (lab_fork() != 0) continue;
    char reply[256];
    for (;;) {
      const int fd = lab_connect(listener);
      while (send(fd, request, strlen(request), 0) > 0 && recv(fd, reply, sizeof reply, 0) > 0) usleep(pause_ms * 1000);
      close(fd);
      usleep(1000);
    }
  }
}

#endif
