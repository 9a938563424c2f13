#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const std::string kMutex = "?? pthread_mutex_lock ";
const std::string kCondition = "?? pthread_cond_wait ";
const Threads kStats("stats", 1, "clock_nanosleep shop::stats_loop");

/// As a debugger gives them: no states, no clock, no owners.
Incident native(const Snapshot& threads) {
  Incident incident(threads);
  incident.with_each_dump([](model::Dump& dump) {
    dump.is_native = true;
    dump.lists_monitors = false;
    dump.time.reset();
    for (auto& thread : dump.threads) thread.state = model::State::Unknown;
  });
  return incident;
}

}  // namespace

TEST_CASE("a mutex's holder is inside the locking function and in another call", "[native]") {
  const Incident incident =
      native({Threads("worker-#", 7, kMutex + "shop::Book::rate shop::serve"),
              Threads("worker-#", 1, "poll ?? PQgetResult shop::Feed::load shop::Book::rate shop::serve"), kStats});
  CHECK(incident.outcome() == "congested database: worker-8");
  CHECK(incident.confidence() == "high");
}

TEST_CASE("equal dumps may be copies, so they do not make sure that a lone call is stuck", "[native]") {
  const Incident incident = native({Threads("flusher", 1, "fsync shop::Log::flush shop::flush_loop"), kStats});
  CHECK(incident.outcome() == "congested disk: flusher");
  CHECK(incident.confidence() == "medium");
}

TEST_CASE("an unnamed frame on top is a wait, unless the C library has its symbols", "[native]") {
  CHECK(native({Threads("worker-#", 8, "?? shop::Pool::work"), kStats}).outcome() == "idle");
  CHECK(native({Threads("worker-#", 8, "?? shop::Pool::work start_thread"), kStats}).outcome() == "healthy");
}

TEST_CASE("without addresses a cycle is found from who is inside which class", "[native]") {
  const Incident incident = native(
      {Threads("worker-#", 6, kMutex + "shop::Book::balance shop::serve"),
       Threads("poster", 1, kMutex + "shop::Journal::append shop::Book::post shop::serve"),
       Threads("checkpoint", 1, kMutex + "shop::Book::snapshot shop::Journal::rotate shop::checkpoint_loop"), kStats});
  CHECK(incident.outcome() == "deadlocked lock-cycle: checkpoint poster");
}

TEST_CASE("two threads that wait on one line for different mutexes hold each other's", "[native]") {
  const std::string stack = kMutex + "transfer:11 teller_main";
  CHECK(native({Threads("a", 1, stack).blocked_on("0x10"), Threads("b", 1, stack).blocked_on("0x20"), kStats})
            .outcome() == "deadlocked lock-cycle: a b");
}

TEST_CASE("a thread that locks its own object again waits for itself", "[native]") {
  const Threads again("importer", 1,
                      kMutex + "shop::Prices::get shop::Offers::on_change shop::Prices::set shop::import_feed");
  const Threads victims("worker-#", 7, kMutex + "shop::Prices::get shop::serve");
  CHECK(native({again, victims}).outcome() == "deadlocked lock-cycle: importer");
}

TEST_CASE("owner lines prove a self-deadlock, and a lock whose owner has ended", "[native]") {
  Incident incident = native({Threads("worker-#", 3, kMutex + "cache_get serve").blocked_on("0x10")});
  incident.with_each_dump([](model::Dump& dump) {
    for (auto& thread : dump.threads) thread.blocker->owner = 1;
  });
  CHECK(incident.outcome() == "deadlocked lock-cycle: worker-2");
  CHECK(incident.confidence() == "high");

  incident.with_each_dump([](model::Dump& dump) {
    for (auto& thread : dump.threads) thread.blocker = model::Blocker{.lock = thread.blocker->lock, .owner_gone = true};
  });
  CHECK(incident.verdict().cause == model::Cause::Leak);
}

TEST_CASE("a condition's caller says whether its queue is full or empty", "[native]") {
  const Threads stores("store-#", 2, kCondition + "media::Channel::pop media::store_stage");
  const Threads scaler("scale", 1, "media::resample media::scale_stage");
  CHECK(native({Threads("upload-#", 3, kCondition + "media::Channel::push media::upload_stage"), scaler, stores})
            .outcome() == "congested cpu: scale");
  CHECK(native({Threads("upload-#", 3, "recv media::upload_stage"), scaler, stores}).outcome() == "healthy");
}

TEST_CASE("workers that take turns to accept under a mutex are idle", "[native]") {
  const Incident incident = native({Threads("child-#", 7, kMutex + "next_client child_main"),
                                    Threads("child-#", 1, "accept next_client child_main")});
  CHECK(incident.outcome() == "idle");
}

TEST_CASE("stacks that the debugger could not unwind are no sign of idleness", "[native]") {
  const std::string stack = GENERATE("?? ??", "futex_wait ??");
  Incident incident({Threads("worker-#", 8, stack), Threads("main", 1, "poll main")});
  incident.with_each_dump([](model::Dump& dump) { dump.is_native = true; });
  CHECK(incident.outcome() == "inconclusive");
  CHECK_THAT(incident.advice(), has("debug symbols"));
}

TEST_CASE("threads that ask for a lock in two branches of one caller are no cycle", "[native]") {
  const Incident incident = native({Threads("client-#", 7, "?? pthread_rwlock_rdlock shelf_find client_main"),
                                    Threads("client-#", 1, "?? pthread_rwlock_wrlock shelf_store client_main"),
                                    Threads("copier", 1, "send copy_all copier_main")});
  CHECK(incident.outcome() == "congested network: copier");
}
