#include <algorithm>

#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const std::string kScore = kRead + "shop.Bureau.fetchScore" + kRequest;

/// A pool of 30 with some threads in one call, and its CPU time for each thread and dump.
Snapshot node(int calling, double cpu_ms = 5, const std::string& call = kScore) {
  return {Threads("web-#", calling, call).using_cpu(cpu_ms), Threads("web-#", 30 - calling, kSpare).using_cpu(cpu_ms),
          Threads("acceptor", 1, kAccept + "shop.Server.listen" + kThread)};
}

/// Three dumps of each process, whose pids count from 1.
Incident ticket_of(const std::vector<Snapshot>& processes) {
  std::vector<Snapshot> dumps;
  for (const Snapshot& process : processes) dumps.insert(dumps.end(), 3, process);
  Incident incident(dumps);
  for (std::size_t i = 0; i < dumps.size(); ++i) incident.recording().dumps[i].pid = i / 3 + 1;
  return incident;
}

describe::Report against(const Snapshot& now, const Snapshot& well) {
  return describe::report_on(Incident(now).recording(), built_in_rules(), {.baseline = &Incident(well).recording()});
}

bool warns(const describe::Report& report, std::string_view code) {
  return std::ranges::count(report.warnings, code, &model::Warning::code) > 0;
}

}  // namespace

TEST_CASE("the odd replica is named although its pool has room", "[ticket]") {
  CHECK(Incident(node(12)).outcome() == "healthy");
  const describe::Report report = ticket_of({node(1), node(12), node(1)}).report();
  CHECK(report.verdict.cause == model::Cause::Network);
  CHECK(report.verdict.confidence == describe::Confidence::High);
  CHECK(report.verdict.process == report.processes[1].label);
  const describe::Change& change = report.processes[1].changes.at(0);
  CHECK(std::tie(change.function, change.before, change.now) == std::tuple("shop.Bureau.fetchScore", 1, 12));
  CHECK(report.processes[0].changes.empty());
}

TEST_CASE("more load, a standby or another application makes no replica odd", "[ticket]") {
  CHECK(ticket_of({node(1), node(12, 40), node(1)}).outcome() == "healthy");
  CHECK(ticket_of({node(0, 0), node(12), node(0, 0)}).outcome() == "healthy");
  CHECK(ticket_of({node(1, 5, kRead + "bank.Rates.fetch" + kRequest), node(12)}).outcome() == "healthy");
}

TEST_CASE("replicas that are all stuck do not excuse each other", "[ticket]") {
  for (const auto& process : ticket_of({node(12, 0), node(12, 0)}).report().processes)
    CHECK(process.verdict.status == describe::Status::Congested);
}

TEST_CASE("what rests in the baseline is normal, in like numbers", "[ticket]") {
  CHECK(Incident(node(3, 0)).verdict().status == describe::Status::Congested);
  const describe::Report usual = against(node(3, 0), node(2, 0));
  CHECK(usual.verdict.status < describe::Status::Inconclusive);
  CHECK(warns(usual, "baseline-not-quiet"));
  CHECK(against(node(20, 0), node(2, 0)).verdict.status == describe::Status::Congested);
  // Requests only pass through that call there.
  CHECK(against(node(3, 0), node(2)).verdict.status == describe::Status::Congested);
}

TEST_CASE("a baseline shows a thread that has gone, and one of another program is refused", "[ticket]") {
  Snapshot well = node(1);
  well.emplace_back("mailer", 1, kTake + "shop.Mailer.run" + kThread);
  CHECK(against(node(1), well).processes[0].changes.at(0).text ==
        R"(Threads of "mailer": none, against 1 in the baseline.)");
  const describe::Report unrelated = against(node(1), {Threads("reader", 1, kTake + "bank.Reader.run" + kThread)});
  CHECK(warns(unrelated, "baseline-unrelated"));
  CHECK(unrelated.processes[0].changes.empty());
}

TEST_CASE("a client's finding points to its server's, if that has one at the time", "[ticket]") {
  const Snapshot client{Threads("web-#", 20, kRead + "org.h2.jdbc.JdbcStatement.execute shop.Orders.find" + kRequest)};
  const std::string session = "org.h2.mvstore.FileStore.writeFully org.h2.server.TcpServerThread.run" + kThread;
  const Snapshot server{Threads("session-#", 1, kWrite + session).holding("store"),
                        Threads("session-#", 9, session).blocked_on("store")};
  Incident both = ticket_of({client, server});
  const describe::Report report = both.report();
  CHECK(report.verdict.cause == model::Cause::Disk);
  CHECK(report.processes[0].verdict.caused_by == report.verdict.process);
  CHECK(report.verdict.caused_by.empty());

  both.with_each_dump([](model::Dump& dump) { dump.time->seconds += dump.pid == 2 ? 1200 : 0; });
  CHECK(both.report().processes[0].verdict.caused_by.empty());
  const Snapshot other_client{Threads("web-#", 20, kQuery + "shop.Orders.find" + kRequest)};
  CHECK(ticket_of({other_client, server}).report().processes[0].verdict.caused_by.empty());
}

TEST_CASE("dumps are not joined against the evidence, and a guess is told", "[ticket]") {
  const auto program = [](const std::string& main, const std::string& own) {
    return Snapshot{Threads("main", 1, kSleep + main), Threads("Finalizer", 1, kWait + "java.lang.ref.Finalizer.run"),
                    Threads(own + "-a", 1, kTake + "shop.Loop.run" + kThread),
                    Threads(own + "-b", 1, kTake + "shop.Loop.run" + kThread)};
  };
  Incident guess({program("a.App.main", "x"), program("a.App.main", "x")});
  CHECK(guess.report().processes.size() == 1);
  CHECK(warns(guess.report(), "guessed-process"));
  CHECK_FALSE(warns(guess.with_each_dump([](model::Dump& dump) { dump.pid = 7; }).report(), "guessed-process"));

  CHECK(Incident({program("a.App.main", "x"), program("b.App.main", "x")}).report().processes.size() == 2);
  Incident formats({program("a.App.main", "x"), program("a.App.main", "y")});
  formats.recording().dumps[1].format = "mxbean";
  CHECK(formats.report().processes.size() == 2);

  Incident instant({node(1), node(2), node(3), node(4)});
  instant.with_each_dump([](model::Dump& dump) { dump.time->seconds = static_cast<int>(dump.time->seconds) % 10; });
  CHECK(instant.report().processes.size() == 2);
}
