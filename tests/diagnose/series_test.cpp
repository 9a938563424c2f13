#include "diagnose/incident.hpp"

#include <algorithm>

#include "dumpdiag/diagnose/process.hpp"
#include "dumpdiag/model/thread_name.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

Snapshot convoy() {
  return {Threads("web-#", 9, "shop.Log.write" + kRequest).blocked_on("log"),
          Threads("web-#", 1, kWrite + "shop.Log.write" + kRequest).holding("log")};
}

std::vector<std::string> sources(const describe::ProcessReport& process) {
  std::vector<std::string> found;
  found.reserve(process.dumps.size());
  for (const auto& dump : process.dumps) found.push_back(dump.place.source);
  return found;
}

}  // namespace

TEST_CASE("dumps are put in the order of their own clocks", "[series]") {
  Incident incident(convoy());
  std::ranges::reverse(incident.recording().dumps);
  CHECK(sources(incident.report().processes.at(0)) == std::vector<std::string>{"dump-1", "dump-2", "dump-3"});
}

TEST_CASE("the same dump three times is one dump", "[series]") {
  Incident incident(convoy());
  incident.with_each_dump([](model::Dump& dump) { dump.time = model::Time{"2026-01-01T00:00:00", 0}; });
  CHECK(incident.report().processes.at(0).dumps.size() == 1);
  CHECK(incident.report().warnings.at(0).code == "duplicate-dump");
  CHECK(incident.confidence() == "medium");
}

TEST_CASE("equal dumps without a clock count separately, with a warning and less confidence", "[series]") {
  Incident incident(convoy());
  CHECK(incident.confidence() == "high");
  incident.with_each_dump([](model::Dump& dump) { dump.time.reset(); });
  CHECK(incident.report().processes.at(0).dumps.size() == 3);
  CHECK(incident.report().warnings.at(0).code == "identical-dumps");
  CHECK(incident.confidence() == "medium");
}

TEST_CASE("replicas with the same ids and clocks are told apart by their threads' addresses", "[series]") {
  Incident incident(convoy(), 4);
  const auto with_addresses = [&](std::uint64_t apart) {
    incident.with_each_dump([&](model::Dump& dump) {
      for (model::Thread& thread : dump.threads) thread.address = thread.line + (dump.source < "dump-3" ? 0 : apart);
    });
    return incident.report().processes.size();
  };
  CHECK(with_addresses(0) == 1);
  CHECK(with_addresses(0x1000) == 2);
}

TEST_CASE("an excerpt beside whole dumps is left out", "[series]") {
  Incident incident(convoy(), 4);
  model::Dump& excerpt = incident.recording().dumps[1];
  excerpt.threads.resize(1);
  excerpt.time.reset();
  excerpt.complete = false;
  CHECK(sources(incident.report().processes.at(0)) == std::vector<std::string>{"dump-1", "dump-3", "dump-4"});
  CHECK(incident.report().warnings.at(0).code == "excerpt-ignored");
}

TEST_CASE("each process gets its own series, and the report's verdict is the worst", "[series]") {
  const Snapshot quiet{Threads("web-#", 10, kSpare)};
  Incident incident({quiet, convoy(), quiet, convoy()});
  const int sign = GENERATE(0, 1, 2, 3);
  incident.with_each_dump([&](model::Dump& dump) {
    const int node = static_cast<int>(dump.time->seconds) % 2;
    if (sign == 0) dump.pid = 100 + node;
    if (sign == 1) dump.process_name = "node-" + std::to_string(node);
    for (auto& thread : dump.threads) {
      if (sign == 2) thread.native_id = std::to_string(node * 1000) + thread.id;
      if (sign == 3) thread.age_s = dump.time->seconds + node * 600;
    }
  });
  const auto report = incident.report();
  REQUIRE(report.processes.size() == 2);
  CHECK(sources(report.processes[1]) == std::vector<std::string>{"dump-2", "dump-4"});
  CHECK(report.processes[0].verdict.status == describe::Status::Idle);
  CHECK(report.processes[0].label != report.processes[1].label);
  CHECK(report.verdict.process == report.processes[1].label);
}

TEST_CASE("a pool's name is its threads' without what differs between them", "[series]") {
  CHECK(model::pool_name("pool-3-thread-17") == "pool-3-thread-*");
  CHECK(model::pool_name("http-nio-10.0.0.1-8080-exec-4") == "http-nio-10.0.0.1-8080-exec-*");
  CHECK(model::pool_name("[STUCK] ExecuteThread: '12' for queue") == "ExecuteThread: '*' for queue");
  CHECK(model::pool_name("exec-7 [GET /cart/12]") == "exec-*");
  CHECK(model::pool_name("session /10.1.2.3:50312") == "session /*");
  CHECK(model::pool_name("Scheduler-5e9f23b4a") == "Scheduler-*");
  CHECK(model::pool_name("job-123e4567-e89b-12d3-a456-426614174abc") == "job-*");
  CHECK(model::pool_name("Crawler #18: http://a.example/7") == "Crawler #*");
  CHECK(model::pool_name("main") == "main");
}

TEST_CASE("a signature follows the cause and the application's frames, and nothing else", "[signature]") {
  const auto signature = [](const std::string& name, int count, const std::string& stack) {
    return Incident({Threads(name, count, stack + kRequest)}).verdict().signature;
  };
  const std::string usual = signature("web-#", 10, kQuery + "shop.Orders.find:20 shop.Api.lambda$list$0");
  CHECK(usual == "1-a5bc4a55e4c25901");
  CHECK(usual == signature("http-#", 25,
                           "java.net.SocketInputStream.socketRead0 org.postgresql.jdbc.PgStatement.executeQuery "
                           "shop.Orders.find:31 shop.Api.lambda$list$4 shop.Api$$Lambda$9.get"));
  CHECK(usual != signature("web-#", 10, kQuery + "shop.Orders.count:20 shop.Api.lambda$list$0"));
  CHECK(usual != signature("web-#", 10, kRead + "shop.Orders.find:20 shop.Api.lambda$list$0"));
}
