// A chat server with a lock for each room. Moving a member locks the source room first, whichever it is.
#include <pthread.h>

#include "../../lab.h"

enum { MOVERS = 2, POSTERS = 6 };

struct room {
  pthread_mutex_t lock;
  int members;
  long messages;
};

static struct room rooms[2] = {{PTHREAD_MUTEX_INITIALIZER, 40, 0}, {PTHREAD_MUTEX_INITIALIZER, 25, 0}};
static pthread_barrier_t sources_locked;
static pthread_barrier_t all_started;

void move_member(struct room* from, struct room* to) {
  pthread_mutex_lock(&from->lock);
  pthread_barrier_wait(&sources_locked);  // Makes the race certain.
  pthread_mutex_lock(&to->lock);
  from->members--;
  to->members++;
  pthread_mutex_unlock(&to->lock);
  pthread_mutex_unlock(&from->lock);
}

void post_message(struct room* room) {
  pthread_mutex_lock(&room->lock);
  room->messages++;
  pthread_mutex_unlock(&room->lock);
}

void run_command(const char* command) {
  const int index = command[5] == '1';
  if (strncmp(command, "MOVE", 4) == 0) {
    move_member(&rooms[index], &rooms[1 - index]);
  } else {
    post_message(&rooms[index]);
  }
}

static void* connection_main(void* socket) {
  char command[32] = "";
  const int fd = *(int*)socket;
  lab_name_thread("conn");
  pthread_barrier_wait(&all_started);
  while (recv(fd, command, sizeof command - 1, 0) > 0) {
    run_command(command);
    send(fd, "OK\n", 3, 0);
  }
  return NULL;
}

static void* presence_main(void* unused) {
  lab_name_thread("presence");
  while (sleep(5) == 0) fputs("presence sweep\n", stderr);
  return unused;
}

int main(void) {
  static int sockets[MOVERS + POSTERS];
  lab_init();
  const int listener = lab_listen();
  lab_clients(listener, 1, 50, "MOVE 0");
  lab_clients(listener, 1, 50, "MOVE 1");
  lab_clients(listener, POSTERS - 2, 50, "POST 0");
  lab_clients(listener, 2, 50, "POST 1");
  pthread_barrier_init(&sources_locked, NULL, MOVERS);
  pthread_barrier_init(&all_started, NULL, MOVERS + POSTERS + 1);
  lab_threads(1, presence_main, NULL);
  for (int i = 0; i < MOVERS + POSTERS; ++i) {
    sockets[i] = accept(listener, NULL, NULL);
    lab_threads(1, connection_main, &sockets[i]);
  }
  pthread_barrier_wait(&all_started);
  lab_ready();
  for (;;) close(accept(listener, NULL, NULL));
}
