// A crawler whose two stages feed each other through bounded queues.
#include <pthread.h>

#include "../../lab.h"

#define WQ_INIT {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, 0}

enum { WQ_LIMIT = 8, LINKS_PER_PAGE = 5, SUBMITTERS = 4 };

struct workq {
  pthread_mutex_t mtx;
  pthread_cond_t not_full, not_empty;
  int length;
};

static struct workq url_queue = WQ_INIT;
static struct workq page_queue = WQ_INIT;
static struct workq error_queue = WQ_INIT;
static int listener;

static void workq_enqueue(struct workq* q) {
  pthread_mutex_lock(&q->mtx);
  while (q->length == WQ_LIMIT) pthread_cond_wait(&q->not_full, &q->mtx);
  ++q->length;
  pthread_cond_signal(&q->not_empty);
  pthread_mutex_unlock(&q->mtx);
}

static void workq_dequeue(struct workq* q) {
  pthread_mutex_lock(&q->mtx);
  while (q->length == 0) pthread_cond_wait(&q->not_empty, &q->mtx);
  --q->length;
  pthread_cond_signal(&q->not_full);
  pthread_mutex_unlock(&q->mtx);
}

static void fetch_url(struct workq* pages) { workq_enqueue(pages); }

static void extract_links(struct workq* urls) {
  for (int i = 0; i < LINKS_PER_PAGE; ++i) workq_enqueue(urls);
}

static void submit_seed(struct workq* urls) { workq_enqueue(urls); }

void* url_fetcher(void* unused) {
  (void)unused;
  lab_name_thread("url-fetcher");
  for (;;) {
    workq_dequeue(&url_queue);
    fetch_url(&page_queue);
  }
}

void* page_parser(void* unused) {
  (void)unused;
  lab_name_thread("page-parser");
  for (;;) {
    workq_dequeue(&page_queue);
    extract_links(&url_queue);
  }
}

void* error_reporter(void* unused) {
  (void)unused;
  lab_name_thread("error-report");
  for (;;) {
    workq_dequeue(&error_queue);
    puts("fetch failed");
  }
}

void* api_session(void* unused) {
  char seed[64];
  lab_name_thread("api");
  const int fd = accept(listener, NULL, NULL);
  lab_check(fd >= 0, "accept");
  while (recv(fd, seed, sizeof seed, 0) > 0) {
    submit_seed(&url_queue);
    send(fd, "202", 3, 0);
  }
  return unused;
}

int main(void) {
  lab_init();
  listener = lab_listen();
  lab_clients(listener, SUBMITTERS, 20, "seed");
  lab_threads(1, error_reporter, NULL);
  lab_threads(3, url_fetcher, NULL);
  lab_threads(2, page_parser, NULL);
  lab_threads(SUBMITTERS, api_session, NULL);
  lab_ready();
  for (;;) sleep(30);
}
