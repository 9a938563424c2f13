#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

TEST_CASE("a request pool with no idle thread is congested, and one with room is not", "[roots]") {
  const Threads calling = Threads("web-#", 10, kRead + "shop.Carrier.quote" + kRequest).using_cpu(2);
  CHECK(Incident({calling}).outcome() == "congested network: web-1 and 9 more");
  CHECK(Incident({calling, Threads("web-#", 20, kSpare)}).outcome() == "healthy");
}

TEST_CASE("a request that stays in one call without using CPU time is stuck", "[roots]") {
  const Incident incident(
      {Threads("web-#", 2, kRead + "shop.Carrier.quote" + kRequest), Threads("web-#", 20, kSpare).using_cpu(3)});
  CHECK(incident.outcome() == "congested network: web-1 web-2");
  CHECK_THAT(incident.evidence(), has("no CPU time"));
}

TEST_CASE("without CPU times, one thread that is always in the commonest call may be chance", "[roots]") {
  const auto after = [](int spare) {
    const Threads call("web-#", 4, kRead + "shop.Carrier.quote" + kRequest);
    return Snapshot{Threads("web-#", 1, kRead + "shop.Carrier.quote" + kRequest), Threads("web-#", spare, kSpare), call,
                    Threads("web-#", 10 - spare, kSpare)};
  };
  CHECK(Incident({after(0), after(4), after(8)}).outcome() == "healthy");
  CHECK(Incident({Threads("web-#", 2, kRead + "shop.Carrier.quote" + kRequest), Threads("web-#", 20, kSpare)})
            .outcome() == "congested network: web-1 web-2");
}

TEST_CASE("two requests that never stop computing stand out among many", "[roots]") {
  const auto in = [](const std::string& top) {
    return Snapshot{Threads("web-#", 2, top + " shop.Routes.solve" + kRequest).using_cpu(900),
                    Threads("web-#", 50, kSpare).using_cpu(20)};
  };
  CHECK(Incident({in("shop.Graph.edge"), in("shop.Graph.node"), in("java.util.ArrayList.add")}).outcome() ==
        "congested cpu: web-1 web-2");
}

TEST_CASE("a corrupt map is a fault on any thread, and other computing in the background is not", "[roots]") {
  CHECK(Incident({Threads("indexer", 1, "java.util.HashMap$TreeNode.find shop.Index.add:7" + kThread)}).outcome() ==
        "congested cpu: indexer");
  const Incident batch({Threads("forecast-#", 4, "shop.Forecast.simulate shop.Forecast.lambda$run$0" + kTask),
                        Threads("main", 1, kGet + "shop.Forecast.run")});
  CHECK(batch.outcome() == "healthy");
  CHECK(batch.confidence() == "medium");
  CHECK_THAT(batch.evidence(), has("never seen at rest"));
  CHECK(batch.notes().empty());
}

TEST_CASE("one blocked event loop is enough, in a library or written by hand", "[roots]") {
  const Incident incident({Threads("loop-#", 1, kQuery + "shop.Handler.onRead shop.Reactor.run" + kThread).using_cpu(1),
                           Threads("loop-#", 3, kSelect + "shop.Reactor.run" + kThread)});
  CHECK(incident.outcome() == "congested database: loop-1");
  CHECK(incident.verdict().symptom == model::Symptom::EventLoop);
}

TEST_CASE("a connection's thread serves requests, although no pack knows the server", "[roots]") {
  CHECK(Incident({Threads("acceptor", 1, kAccept + "shop.net.Server.run" + kThread),
                  Threads("session-#", 2, kQuery + "shop.Stock.count shop.net.Session.run" + kThread),
                  Threads("session-#", 9, kRead + "shop.net.Session.run" + kThread).using_cpu(1)})
            .outcome() == "congested database: session-1 session-2");
}

TEST_CASE("a pool of handlers that all back off is not resting", "[roots]") {
  CHECK(Incident(
            {Threads("consumer-#", 4, kSleep + "shop.Meters.store shop.Meters.onMessage broker.Session.run" + kTask)})
            .verdict()
            .cause == model::Cause::Sleep);
}

TEST_CASE("the collector is the cause when it gets the CPU time that the program does not", "[roots]") {
  const auto with_collector = [](double ms) {
    return Incident({Threads("GC Thread#", 1, "").using_cpu(0), Threads("VM Thread", 1, "").using_cpu(ms),
                     Threads("web-#", 3, "shop.Report.build" + kRequest).using_cpu(100),
                     Threads("web-#", 9, kSpare).using_cpu(100)});
  };
  CHECK(with_collector(4500).outcome() == "congested gc: VM Thread");
  CHECK(with_collector(300).outcome() == "healthy");
}

TEST_CASE("virtual threads that pin every carrier are the cause, and those that pin some are not", "[roots]") {
  const auto with_spare_carriers = [](int spare) {
    const std::string pinned =
        kPark +
        "java.lang.VirtualThread.parkOnCarrierThread sun.nio.ch.NioSocketImpl.read shop.Quote.fetch shop.Api.get";
    return Incident({Threads("ForkJoinPool-1-worker-#", 2,
                             "jdk.internal.vm.Continuation.run java.lang.VirtualThread.runContinuation "
                             "java.util.concurrent.ForkJoinTask.doExec"),
                     Threads("ForkJoinPool-1-worker-#", spare, kPark + "java.util.concurrent.ForkJoinPool.awaitWork"),
                     Threads("request-#", 2, pinned).is_virtual(), Threads("request-#", 30, "").is_virtual()});
  };
  CHECK(with_spare_carriers(0).outcome() == "congested pinning: request-1 request-2");
  CHECK(with_spare_carriers(1).outcome() == "healthy");
}

TEST_CASE("a stuck thread that a pack calls critical needs no victims", "[roots]") {
  Incident incident({Threads("controller", 1, kWrite + "shop.Log.commit shop.Controller.run" + kThread).using_cpu(50)});
  CHECK(incident.outcome() == "healthy");
  incident.with_pack(
      R"({"format": 1, "name": "p", "stages": {"id": "c", "name": "Controller", "threads": "^controller$", "role": "critical"}})");
  CHECK(incident.outcome() == "congested disk: controller");
}

TEST_CASE("a consumer that stays away from its poll for longer than a pack allows has a poll gap", "[roots]") {
  const auto with_limit = [](const std::string& seconds) {
    const Snapshot away{Threads("reader", 1, kSleep + "shop.Reader.run" + kThread)};
    Incident incident(
        {{Threads("reader", 1, kRead + "stream.Client.getMessages shop.Reader.run" + kThread)}, away, away, away});
    return incident
        .with_pack(R"({"format": 1, "name": "p", "values": {"limit": {"default": )" + seconds +
                   R"(}}, "deadlines": {"frames": "stream.Client.getMessages", "seconds": "limit"}})")
        .outcome();
  };
  CHECK(with_limit("8") == "congested poll-gap: reader");
  CHECK(with_limit("12") == "healthy");
}

TEST_CASE("dumps that span too little time to judge a consumer say so", "[roots]") {
  const Snapshot polling{
      Threads("reader", 1, kRead + "com.oracle.bmc.streaming.StreamClient.getMessages shop.Reader.run")};
  const Threads pausing("reader", 1, kSleep + "shop.Reader.run");
  const Snapshot still{Threads(pausing).using_cpu(0)};
  const Snapshot napping{Threads(pausing).using_cpu(2)};

  const Incident away({polling, still, still, still});
  CHECK(away.outcome() == "inconclusive");
  CHECK_THAT(away.verdict().summary, has("from getMessages for at least 10 s") && has("limit of 30 s"));
  CHECK_THAT(away.advice(), has("every 10 s for 90 s"));

  const Incident unsure({polling, {pausing}, {pausing}});
  CHECK(unsure.outcome() != "inconclusive");
  CHECK_THAT(unsure.evidence(), has("span too little time"));

  CHECK_THAT(Incident({polling, still, still, polling}).advice(), !has("polls in time"));
  CHECK_THAT(Incident({polling, napping, napping, napping, napping, napping, polling, napping}).advice(),
             !has("polls in time"));
}

TEST_CASE("a poll gap gets the advice of the product whose deadline it missed", "[roots]") {
  const Threads other("other", 1, kSelect + "org.apache.kafka.clients.consumer.KafkaConsumer.poll shop.Other.run");
  std::vector<Snapshot> dumps(70, {Threads("reader", 1, kSleep + "shop.Reader.run").using_cpu(0), other});
  dumps.front() = {Threads("reader", 1, kRead + "com.oracle.bmc.streaming.StreamClient.getMessages shop.Reader.run"),
                   other};
  CHECK_THAT(Incident(dumps).advice(), has("OCI Streaming") && !has("Kafka"));
}

TEST_CASE("a request that loops in a framework's own code is stuck", "[roots]") {
  const std::string looping = "java.util.HashMap.get org.apache.jasper.runtime.PageContextImpl.findAttribute";
  CHECK(Incident({Threads("web-#", 2, looping + kRequest), Threads("web-#", 20, kSpare)}).outcome() ==
        "congested cpu: web-1 web-2");
}

TEST_CASE("a pool that is full of runaway computations is no batch job", "[roots]") {
  const auto beside_a_server = [](const std::string& top) {
    return Incident({Threads("index-#", 4, top + "shop.Index.add" + kTask),
                     Threads("web-#", 1, "shop.Page.render" + kRequest), Threads("web-#", 8, kSpare)},
                    2)
        .outcome();
  };
  CHECK(beside_a_server("java.util.regex.Pattern$Loop.match ") == "congested cpu: index-1 and 3 more");
  CHECK(beside_a_server("java.util.Arrays.sort ") == "healthy");
}

TEST_CASE("tasks that wait for room in their own executor starve it", "[roots]") {
  const std::string submitting =
      GENERATE(kPermit + "shop.BoundedExecutor.execute ",
               kPut + "shop.CallerBlocks.rejectedExecution java.util.concurrent.ThreadPoolExecutor.execute ");
  const auto with_task = [&](const std::string& task) {
    return Incident({Threads("crawl-#", 3, submitting + task + kTask).parked_on("full")}).outcome();
  };
  CHECK(with_task("shop.Crawler.crawl shop.Crawler.visit shop.Crawler.lambda$crawl$0") ==
        "deadlocked self-starvation: crawl-1 crawl-2 crawl-3");
  CHECK(with_task("shop.Crawler.crawl shop.Crawler$Visit.run") ==
        "deadlocked self-starvation: crawl-1 crawl-2 crawl-3");
  // These tasks were made elsewhere, so the executor that they feed may well be another.
  CHECK_THAT(with_task("shop.Crawler.crawl shop.Seeder.lambda$start$0"), has("congested"));
  CHECK_THAT(with_task("shop.Sender.flush shop.Group.flushAll shop.Group$Worker.run"), has("congested"));
}

TEST_CASE("threads that are called blocked without a frame or a lock are no finding", "[roots]") {
  const auto block_frameless = [](model::Dump& dump) {
    for (auto& thread : dump.threads) thread.state = thread.stack == 0 ? model::State::Blocked : thread.state;
  };
  CHECK(Incident({Threads("vm-#", 3, ""), Threads("web-#", 4, kSpare)}).with_each_dump(block_frameless).outcome() ==
        "idle");
}

TEST_CASE("a pool's thread that has handed the polling to a sibling has no poll gap", "[roots]") {
  const Threads polling("reader-#", 1, kRead + "stream.Client.getMessages shop.Reader.run" + kTask);
  const Threads spare("reader-#", 1, kSpare);
  Incident incident({{polling, spare}, {spare, polling}, {spare, polling}, {spare, polling}});
  incident.with_pack(R"({"format": 1, "name": "p", "values": {"limit": {"default": 8}},
                         "deadlines": {"frames": "stream.Client.getMessages", "seconds": "limit"}})");
  CHECK(incident.outcome() == "healthy");
}

TEST_CASE("what a pack calls harmless raises no alarm, and the report says why", "[roots]") {
  Incident incident(
      {Threads("web-#", 1, kRead + "shop.Feed.stream" + kRequest), Threads("web-#", 9, kSpare).using_cpu(1)});
  CHECK(incident.outcome() == "congested network: web-1");
  incident.with_pack(
      R"({"format": 1, "name": "p", "harmless": {"frames": "shop.Feed.stream", "reason": "A feed keeps its thread."}})");
  CHECK(incident.outcome() == "healthy");
  CHECK_THAT(incident.notes(), has("A feed keeps its thread."));
}

TEST_CASE("idle connections, listeners, pollers and long polls are quiet", "[roots]") {
  const Incident incident(
      {Threads("session-#", 50,
               kRead + "shop.Codec.readFrame shop.Session.nextMessage shop.Session.loop shop.Session.run" + kTask),
       Threads("poller-#", 4, kSleep + "shop.Poller.pause shop.Poller.loop shop.Poller.run" + kTask),
       Threads("waiter-#", 4, kLatch + "shop.Standby.run" + kTask), Threads("main", 1, kLatch + "shop.Main.main"),
       Threads("admin", 1, kAccept + "shop.Admin.run" + kThread)});
  CHECK(incident.outcome() == "idle");
  CHECK_THAT(incident.notes(), has("50 \"session-*\" threads are RUNNABLE in a socket read"));
  CHECK(Incident({Threads("web-#", 12, kTake + "shop.Events.await" + kRequest).timed(), Threads("web-#", 20, kSpare)})
            .outcome() == "healthy");
}

TEST_CASE("what was not understood is never called healthy or idle", "[roots]") {
  CHECK(Incident({Threads("a", 1, "")}).outcome() == "inconclusive");
  CHECK(
      Incident({Threads("a", 1, kSpare)}).with_each_dump([](model::Dump& dump) { dump.complete = false; }).outcome() ==
      "inconclusive");
}

TEST_CASE("a deadlock that only the JVM's own report shows is passed on", "[roots]") {
  CHECK(Incident({Threads("Thread 7", 1, kSpare)})
            .with_each_dump([](model::Dump& dump) { dump.unlisted_deadlock = {"a", "b"}; })
            .outcome() == "deadlocked lock-cycle: a b");
}
