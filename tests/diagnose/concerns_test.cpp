#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// "kind: text" of each concern.
std::string concerns_in(const Incident& incident) {
  std::string all;
  const describe::Report report = incident.report();
  for (const auto& concern : report.processes.at(0).concerns)
    all.append(model::word(concern.kind)).append(": ").append(concern.text).append("\n");
  return all;
}

const Threads kSpareWorkers("web-#", 4, kSpare);

Incident with_timers(const std::vector<int>& counts) {
  std::vector<Snapshot> dumps;
  dumps.reserve(counts.size());
  for (const int count : counts)
    dumps.push_back({kSpareWorkers, Threads("Timer-#", count, kWait + "java.util.TimerThread.mainLoop")});
  return Incident(dumps);
}

}  // namespace

TEST_CASE("a thread that burns a core is a concern, even if it looks idle", "[concerns]") {
  const auto relay = [](double ms) {
    return Incident({kSpareWorkers, Threads("relay", 1, kSelect + "shop.Relay.run" + kThread).using_cpu(ms)});
  };
  const Incident spinning = relay(4500);
  CHECK(spinning.outcome() == "healthy");
  CHECK(spinning.confidence() == "medium");
  CHECK_THAT(concerns_in(spinning), has("cpu: Thread \"relay\" uses 90% of a core") && has("Relay.run"));
  CHECK_THAT(spinning.verdict().headline, has("1 concern"));
  CHECK_THAT(spinning.verdict().restart, !has("Nothing"));
  CHECK(concerns_in(relay(500)).empty());
}

TEST_CASE("a pool burns a core if it computes in one operation, not if it serves many short jobs", "[concerns]") {
  const Threads hashing = Threads("job-#", 4, "shop.Hash.round shop.Hash.call" + kTask).using_cpu(1250);
  CHECK_THAT(concerns_in(Incident({hashing})), has("cpu: 4 \"job-*\" threads use 100% of a core") && has("Hash.round"));
  CHECK(concerns_in(Incident({Threads("job-#", 4, kSpare).using_cpu(1250)})).empty());
}

TEST_CASE("one dump sets a thread's CPU time against its age", "[concerns]") {
  const auto at_age = [](double seconds) {
    Incident incident({Threads("miner", 1, "shop.Miner.dig shop.Miner.run" + kThread).using_cpu(90000)}, 1);
    incident.with_each_dump([&](model::Dump& dump) { dump.threads.front().age_s = seconds; });
    return concerns_in(incident);
  };
  CHECK_THAT(at_age(100), has("90% of a core on average since starting, in Miner.dig"));
  CHECK(at_age(1000).empty());
}

TEST_CASE("the culprit of a finding is no concern besides", "[concerns]") {
  const Incident incident(
      {Threads("web-#", 9, "shop.Cart.price" + kRequest).blocked_on("cart"),
       Threads("web-#", 1, "shop.Tax.sum shop.Cart.price" + kRequest).holding("cart").using_cpu(5000)});
  CHECK(incident.outcome() == "congested cpu: web-10");
  CHECK(concerns_in(incident).empty());
}

TEST_CASE("a collector that is busy, short of a verdict, is a concern", "[concerns]") {
  const auto with_collector = [](double ms) {
    return Incident({Threads("web-#", 8, kSpare).using_cpu(300), Threads("VM Thread", 1, "").using_cpu(ms)});
  };
  CHECK(with_collector(2000).outcome() == "healthy");
  CHECK_THAT(concerns_in(with_collector(2000)), has("gc: ") && has("40% of a core"));
  CHECK(concerns_in(with_collector(200)).empty());
}

TEST_CASE("threads that keep growing in number are a concern, and a pool that fills up is not", "[concerns]") {
  CHECK_THAT(concerns_in(with_timers({10, 20, 30, 40})),
             has("thread-growth: \"Timer-*\" threads grow from 10 to 40 in 4 dumps (15 s), or 120 a minute") &&
                 has("still rising"));
  CHECK_THAT(concerns_in(with_timers({60, 200, 450, 450})), has("levels off"));
  CHECK(concerns_in(with_timers({8, 16, 24, 24})).empty());
  CHECK(concerns_in(with_timers({8, 8, 8, 24})).empty());
  CHECK(concerns_in(with_timers({10, 30, 5, 12})).empty());
}

TEST_CASE("spare threads that wait on one queue are a pool that is filling up", "[concerns]") {
  const auto pool_of = [](int count) { return Snapshot{Threads("io-#", count, kSpare).parked_on("queue")}; };
  CHECK(concerns_in(Incident(std::vector{pool_of(10), pool_of(20), pool_of(30)})).empty());
  CHECK_THAT(concerns_in(Incident(std::vector{pool_of(10), pool_of(200), pool_of(400)})), has("thread-growth"));
}

TEST_CASE("a cut dump does not make threads grow", "[concerns]") {
  Incident incident = with_timers({10, 20, 30, 30});
  incident.recording().dumps[2].threads.resize(25);
  incident.recording().dumps[2].complete = false;
  incident.recording().dumps[0].complete = false;
  CHECK(concerns_in(incident).empty());
}

TEST_CASE("leaked pools are one kind of thread, although each has its own number", "[concerns]") {
  std::vector<Snapshot> dumps;
  Snapshot threads{kSpareWorkers};
  for (int pool = 1; pool <= 12; ++pool) {
    threads.emplace_back("pool-" + std::to_string(pool) + "-thread-#", 2, kSpare);
    if (pool % 3 == 0) dumps.push_back(threads);
  }
  const Incident incident(dumps);
  CHECK_THAT(concerns_in(incident), has("\"pool-*-thread-*\" threads grow from 6 to 24") && has("never shut down"));
  CHECK(incident.report().processes.at(0).concerns.at(0).threads.size() == 18);
}

TEST_CASE("threads that last for one request do not leak, however their number varies", "[concerns]") {
  Incident incident = with_timers({10, 20, 30, 40});
  incident.with_each_dump([](model::Dump& dump) {
    for (model::Thread& thread : dump.threads) {
      if (!thread.name.starts_with("Timer")) continue;
      thread.id.append(dump.source.substr(dump.source.size() - 1)).append("00");
      thread.name = "Timer-" + thread.id;
    }
  });
  REQUIRE(incident.report().processes.size() == 1);
  CHECK(concerns_in(incident).empty());
}
