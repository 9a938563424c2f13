#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const std::string kReceiver = "org.wso2.carbon.event.receiver.core.internal.management.";
const std::string kOnCore = " org.wso2.carbon.databridge.core.internal.queue.QueueWorker.run" + kTask;
const std::string kOnDispatcher =
    " " + kReceiver + "QueueInputEventDispatcher$QueueInputEventDispatcherWorker.run" + kTask;
const std::string kOnThrift =
    " org.apache.thrift.TBaseProcessor.process org.apache.thrift.server.TThreadPoolServer$WorkerProcess.run" + kTask;
const std::string kOnBinary =
    " org.wso2.carbon.databridge.receiver.binary.internal.BinaryDataReceiver$BinaryTransportReceiver.run" + kTask;
const std::string kSharedPut = "org.wso2.carbon.databridge.core.internal.queue.EventBlockingQueue.put";
const std::string kStreamPut =
    kReceiver + "BlockingEventQueue.put:66 " + kReceiver + "QueueInputEventDispatcher.onEvent:74";
const std::string kDispatcherIdle = kPark + kReceiver + "BlockingEventQueue.take" + kOnDispatcher;
const std::string kInsert = kQuery + "org.wso2.siddhi.table.EventTable.add";
const std::string kCore = "DataBridge-Core-pool-1-thread-#";
const std::string kBinary = "DataBridge-Receiver-Binary-TCP-pool-4-thread-#";
const std::string kAgent = "org.wso2.carbon.databridge.agent.endpoint.";

std::string dispatcher(const std::string& stream) {
  return "Thread pool- component - QueueInputEventDispatcher.executorService;tenant - 7;stream - " + stream +
         ":1.0.0;receiver - 7/Receiver/In" + stream;
}

/// Transport and core threads backed up, one idle dispatcher, and `others`.
Snapshot backed_up(const Snapshot& others) {
  Snapshot threads{Threads("pool-5-thread-#", 1, kPermit + kSharedPut + kOnThrift).holding("queue"),
                   Threads("pool-5-thread-#", 3, kSharedPut + kOnThrift).blocked_on("queue"),
                   Threads(kBinary, 2, kSharedPut + kOnBinary).blocked_on("queue"),
                   Threads(kCore, 10, kPark + kStreamPut + kOnCore).timed(),
                   Threads(dispatcher("Quiet"), 1, kDispatcherIdle).timed()};
  threads.insert(threads.end(), others.begin(), others.end());
  return threads;
}

Snapshot at_rest() {
  return {
      Threads("pool-5-thread-#", 4, kRead + "org.apache.thrift.protocol.TBinaryProtocol.readMessageBegin" + kOnThrift),
      Threads(kBinary, 2, kRead + "java.io.BufferedInputStream.read" + kOnBinary), Threads(kCore, 10, kSpare),
      Threads(dispatcher("Quiet"), 1, kDispatcherIdle).timed(),
      Threads(dispatcher("Orders"), 1, kDispatcherIdle).timed()};
}

Snapshot slow_insert() { return backed_up({Threads(dispatcher("Orders"), 1, kInsert + kOnDispatcher)}); }

}  // namespace

TEST_CASE("the dispatcher that is never idle is the root, and the owner of the queue's monitor a victim", "[wso2]") {
  const Incident incident(slow_insert());
  const auto verdict = incident.verdict();

  CHECK(incident.outcome() == "congested database: " + dispatcher("Orders"));
  CHECK(incident.confidence() == "high");
  CHECK(verdict.stage == "Stream dispatcher");
  CHECK(verdict.rule == "wso2-databridge/dispatcher-io");
  CHECK_THAT(verdict.summary,
             has("Orders:1.0.0 (tenant 7, receiver InOrders)") && has("16 threads") && has(dispatcher("Orders")));
  CHECK_THAT(incident.advice(), has("EventTable.add") && has("workerThreads") && has("data-bridge-config.xml"));

  std::vector<std::string> chain;
  for (const auto& node : verdict.chain) {
    const auto link =
        node.waits_on.empty() ? "" : " " + node.waits_on[0].kind + (node.waits_on[0].proven ? " proven" : " inferred");
    chain.push_back(std::to_string(node.thread_count) + " " + node.stage + link);
  }
  CHECK(chain == std::vector<std::string>{"2 Binary transport monitor proven", "3 Thrift transport monitor proven",
                                          "1 Thrift transport queue inferred", "10 DataBridge core queue inferred",
                                          "1 Stream dispatcher"});
}

TEST_CASE("a dispatcher that is in I/O only once is not the root", "[wso2]") {
  const auto with_other = [](const std::string& stack) {
    return backed_up(
        {Threads(dispatcher("Mail"), 1, stack), Threads(dispatcher("Orders"), 1, kInsert + kOnDispatcher)});
  };
  const Incident incident({with_other(kRead + "shop.Mailer.send" + kOnDispatcher), with_other(kDispatcherIdle),
                           with_other(kDispatcherIdle)});
  CHECK(incident.outcome() == "congested database: " + dispatcher("Orders"));
}

TEST_CASE("two dispatchers that are never idle are rivals", "[wso2]") {
  const Incident incident(backed_up({Threads(dispatcher("Mail"), 1, kRead + "shop.Mailer.send" + kOnDispatcher),
                                     Threads(dispatcher("Orders"), 1, kInsert + kOnDispatcher)}));
  CHECK(incident.verdict().status == describe::Status::Congested);
  CHECK(incident.confidence() == "medium");
}

TEST_CASE("a dispatcher's lock leads out of the pipeline", "[wso2]") {
  const Incident incident(
      backed_up({Threads(dispatcher("Orders"), 1, "shop.Regions.find" + kOnDispatcher).blocked_on("regions"),
                 Threads("reloader", 1, kQuery + "shop.Regions.reload" + kScheduled).holding("regions")}));
  CHECK(incident.outcome() == "congested database: reloader");
  CHECK_THAT(incident.verdict().summary, has("reloader") && has("Orders:1.0.0"));
}

TEST_CASE("at the count limit one core thread sleeps with the put lock and the rest queue for it", "[wso2]") {
  const std::string caller = " " + kReceiver + "QueueInputEventDispatcher.onEvent:74" + kOnCore;
  const Incident incident(
      {Threads(kCore, 1, kSleep + kReceiver + "BlockingEventQueue.put:70" + caller),
       Threads(kCore, 9, kLock + kReceiver + "BlockingEventQueue.put:60" + caller).parked_on("put lock"),
       Threads(dispatcher("Orders"), 1, "shop.Score.compute" + kOnDispatcher)});
  CHECK(incident.outcome() == "congested cpu: " + dispatcher("Orders"));
}

TEST_CASE("a dispatcher that is back in its pool is dead", "[wso2]") {
  Incident incident(backed_up({Threads(dispatcher("Orders"), 1, kSpare)}));
  CHECK(incident.outcome() == "congested missing-consumer: DataBridge-Core-pool-1-thread-1 and 9 more");
  CHECK_THAT(incident.verdict().summary, has("Orders:1.0.0"));
  CHECK_THAT(incident.advice(), has("5.1.43"));

  incident.with_each_dump([](model::Dump& dump) { dump.complete = false; });
  CHECK(incident.verdict().cause == model::Cause::Unknown);
}

TEST_CASE("unnamed dispatchers are known by their frame", "[wso2]") {
  const auto with = [](const std::string& stack) {
    return Incident({Threads(kCore, 10, kPermit + kStreamPut + kOnCore), Threads("pool-6-thread-1", 1, kDispatcherIdle),
                     Threads("pool-7-thread-1", 1, stack)});
  };
  CHECK(with(kInsert + kOnDispatcher).outcome() == "congested database: pool-7-thread-1");
  CHECK_THAT(with(kInsert + kOnDispatcher).verdict().summary, has("pool-7-thread-1"));
  CHECK(with(kSpare).verdict().cause == model::Cause::MissingConsumer);
  CHECK(with(kSpare).confidence() == "medium");
}

TEST_CASE("without HA the core threads do the work", "[wso2]") {
  const Incident incident(
      {Threads("pool-5-thread-#", 1, kPermit + kSharedPut + kOnThrift), Threads(kCore, 10, kInsert + kOnCore)});
  CHECK(incident.outcome() == "congested database: DataBridge-Core-pool-1-thread-1 and 9 more");
  CHECK(incident.verdict().rule == "wso2-databridge/core-does-the-work");
}

TEST_CASE("an idle pipeline points at the publisher, unless its threads use CPU time", "[wso2]") {
  CHECK(Incident(at_rest()).outcome() == "idle no-input");
  CHECK_THAT(Incident(at_rest()).advice(), has("publishing client"));

  Snapshot light_load = at_rest();
  light_load[2].using_cpu(4);
  CHECK(Incident(light_load).outcome() == "healthy");

  Snapshot only_timers = at_rest();
  only_timers[3].using_cpu(0.4);
  CHECK(Incident(only_timers).outcome() == "idle no-input");
}

TEST_CASE("on the publisher's side the sleepers are victims", "[wso2]") {
  const auto with_sender = [](const std::string& stack) {
    return Incident(
        {Threads("app-#", 6, kSleep + kAgent + "DataEndpointGroup$EventQueue.put shop.Usage.report" + kThread),
         Threads("DataBridge-EventQueue-pool-2-thread-1", 1, kSleep + kAgent + "DataEndpointGroup.busyWait" + kTask),
         Threads("DataBridge-tcp://das:7611-pool-3-thread-1", 1, stack)});
  };
  const Incident slow = with_sender(kRead + kAgent + "thrift.ThriftDataEndpoint.send " + kAgent +
                                    "DataEndpoint$EventPublisher.run" + kTask);
  CHECK(slow.outcome() == "congested network: DataBridge-tcp://das:7611-pool-3-thread-1");
  CHECK_THAT(slow.advice(), has("tcp://das:7611") && has("QueueSize"));
  CHECK(with_sender(kSpare).verdict().rule == "wso2-databridge/receivers-down");
}

TEST_CASE("congestion in one dump of five is a burst", "[wso2]") {
  const Incident passed({at_rest(), at_rest(), slow_insert(), at_rest(), at_rest()});
  CHECK(passed.outcome() == "healthy");
  CHECK_THAT(passed.notes(), has("A burst") && has("1 of 5 dumps"));
  CHECK(Incident({at_rest(), at_rest(), at_rest(), at_rest(), slow_insert()}).outcome() == "inconclusive");
}

TEST_CASE("fewer than three dumps still get an answer, and a request for more", "[wso2]") {
  const Incident incident(slow_insert(), GENERATE(1, 2));
  CHECK(incident.outcome() == "congested database: " + dispatcher("Orders"));
  CHECK(incident.confidence() == "medium");
  CHECK_THAT(incident.advice(), has("three to five dumps"));
}
