#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const std::string kTest = " org.junit.runners.model.FrameworkMethod.invokeExplosively org.junit.runner.JUnitCore.main";
const std::string kRowLock = kWait + "db.Locks.waitForGrant db.Table.lockRow db.Update.execute db.Session.run";

/// With CPU times, by which it stands still.
Threads standing(const std::string& name, int count, const std::string& stack) {
  return Threads(name, count, stack).using_cpu(0);
}

}  // namespace

TEST_CASE("a job that is the process needs no victims", "[jobs]") {
  const Incident incident({standing("main", 1, kQuery + "shop.Import.load shop.Import.main")});
  CHECK(incident.outcome() == "congested database: main");
  CHECK(incident.confidence() == "high");
}

TEST_CASE("a test that awaits what nobody works on misses its signal, and a server's main does not", "[jobs]") {
  const Threads spare("pool-#", 2, kSpare);
  const Incident hung({standing("main", 1, kLatch + "shop.BusTest.delivers" + kTest), spare});
  CHECK(hung.outcome() == "congested missing-signal: main");
  CHECK(hung.confidence() == "medium");
  const Incident serving({standing("main", 1, kLatch + "shop.Server.awaitShutdown shop.Server.main"), spare});
  CHECK(serving.outcome() == "idle");
  CHECK(serving.confidence() == "high");
}

TEST_CASE("a blocked writer is a finding on any thread, and only a concern in a timed job", "[jobs]") {
  const std::string writing = kWrite + "shop.Log.flush shop.Flusher.run";
  CHECK(Incident({standing("flusher", 1, writing + kThread)}).outcome() == "congested disk: flusher");
  const Incident timed({standing("timer", 1, writing + kScheduled)});
  CHECK(timed.outcome() == "healthy");
  CHECK(timed.confidence() == "medium");
  const auto process = timed.report().processes.at(0);
  REQUIRE(process.concerns.size() == 1);
  CHECK(process.concerns[0].threads.at(0).name == "timer");
  CHECK(process.harmless.empty());
}

TEST_CASE("a writer that is always in its sync is slow if it uses next to no CPU time, and busy if it uses much",
          "[jobs]") {
  const auto with_cpu = [](double ms) {
    return Incident({Threads("sync", 1, kWrite + "shop.Log.commit shop.Syncer.run" + kThread).using_cpu(ms)}).outcome();
  };
  CHECK(with_cpu(1) == "congested disk: sync");
  CHECK(with_cpu(400) == "healthy");
}

TEST_CASE("a request that only wakes now and then is still stuck", "[jobs]") {
  const Incident incident(
      {Threads("web-#", 1, kQuery + "shop.Orders.find" + kRequest).using_cpu(0.05), Threads("web-#", 9, kSpare)});
  CHECK(incident.outcome() == "congested database: web-1");
}

TEST_CASE("a row lock that no session at work has is an idle transaction's", "[jobs]") {
  const Threads waiting = standing("session-#", 9, kRowLock).timed();
  const Threads idle("session-#", 1, kRead + "db.Wire.readCommand db.Session.run");
  const Incident incident({waiting, idle});
  CHECK(incident.outcome() == "congested idle-holder: session-1 and 8 more");
  CHECK(incident.confidence() == "high");
  CHECK(incident.report().processes.at(0).harmless.empty());
  const Threads scanning = Threads("session-#", 1, "db.Table.scan db.Select.execute db.Session.run").using_cpu(4000);
  CHECK(Incident({waiting, idle, scanning}).outcome() == "congested cpu: session-11");
}

TEST_CASE("a thread that may be resting leaves a quiet verdict short of high confidence", "[jobs]") {
  const Threads spare = standing("web-#", 4, kSpare);
  CHECK(Incident({spare}).confidence() == "high");
  const Incident incident(
      {spare, Threads("agent", 1, kRead + "shop.Line.frame shop.Link.step shop.Link.cycle shop.Agent.run")});
  CHECK(incident.outcome() == "idle");
  CHECK(incident.confidence() == "medium");
  CHECK_THAT(incident.evidence(), has("\"agent\""));
}

TEST_CASE("a pool of one does not starve itself by waiting", "[jobs]") {
  CHECK_THAT(Incident({standing("pool-1", 1, kGet + "shop.Sync.pull shop.Sync.call" + kTask)}).outcome(),
             !has("deadlocked"));
}

TEST_CASE("only a sure deadlock is told to restart now", "[jobs]") {
  const Incident guessed(
      {Threads("refresher", 1, kWriteLock + "shop.Flags.refresh:30 shop.Flags.check:12" + kThread).parked_on("rw"),
       Threads("web-#", 8, kReadLock + "shop.Flags.get:20" + kRequest).parked_on("rw")});
  CHECK_THAT(guessed.verdict().restart, has("Check the stacks first") && !has("now"));
  const Incident proven({Threads("a", 1, "shop.A.f" + kThread).holding("x").blocked_on("y"),
                         Threads("b", 1, "shop.B.f" + kThread).holding("y").blocked_on("x")});
  CHECK_THAT(proven.verdict().restart, has("Restart now"));
}

TEST_CASE("roots that take turns to hold up one stage are no bursts", "[jobs]") {
  const auto behind = [](const std::string& place, const std::string& top) {
    return Snapshot{Threads("web-#", 9, place + kRequest).blocked_on("lock"),
                    Threads("web-#", 1, top + place + kRequest).holding("lock")};
  };
  const Snapshot logging = behind("shop.Log.write", kWrite);
  const Snapshot loading = behind("shop.Cache.get", kQuery);
  const Incident incident({logging, loading, logging, loading});
  CHECK_THAT(incident.outcome(), has("congested"));
  CHECK(incident.confidence() == "medium");
  CHECK(incident.report().processes.at(0).findings.size() == 2);
}

TEST_CASE("data in names does not split a pool, and shared names do not join two", "[jobs]") {
  const auto stage_count = [](const Incident& incident) { return incident.report().processes.at(0).stages.size(); };
  const std::string task = "shop.Job.crunch shop.Job.run" + kTask;
  CHECK(stage_count(Incident({Threads("task 1.0 (TID 35)", 1, task), Threads("task 2.0 (TID 36)", 1, task)})) == 1);
  CHECK(stage_count(Incident({Threads("pool-1-thread-1", 1, kSpare), Threads("pool-2-thread-1", 1, kSpare)})) == 2);
  Incident twins({Threads("handler-#", 3, kSpare), Threads("other-#", 3, kSpare)});
  twins.with_each_dump([](model::Dump& dump) {
    for (std::size_t i = 3; i < 6; ++i) dump.threads[i].name = dump.threads[i - 3].name;
  });
  CHECK(stage_count(twins) == 2);
}
