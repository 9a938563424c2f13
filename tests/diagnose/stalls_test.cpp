#include <random>

#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// A dump for each letter: "." is well, "d" has a slow database, "l" a slow log, and "r" one request in a long call.
Incident timeline(std::string_view letters) {
  const std::string query = kQuery + "shop.Orders.find" + kRequest;
  const std::map<char, Snapshot> kinds{
      {'.', {Threads("web-#", 20, kSpare).using_cpu(5)}},
      {'d', {Threads("web-#", 20, query).using_cpu(5)}},
      {'l',
       {Threads("web-#", 1, kWrite + "shop.Log.write" + kRequest).holding("log").using_cpu(5),
        Threads("web-#", 12, "shop.Log.write" + kRequest).blocked_on("log"), Threads("web-#", 7, kSpare)}},
      {'r', {Threads("web-#", 1, query), Threads("web-#", 19, kSpare).using_cpu(5)}}};
  std::vector<Snapshot> dumps;
  for (const char letter : letters) dumps.push_back(kinds.at(letter));
  return Incident(dumps);
}

/// "database 4-6 over high", for each finding; or else the status.
std::string stalls_in(const Incident& incident) {
  const describe::Report report = incident.report();
  std::string text;
  for (const describe::Finding& finding : report.processes.at(0).findings) {
    const describe::Span span = finding.span.value();
    text.append(text.empty() ? "" : ", ").append(model::word(finding.cause.value())).append(" ");
    text += std::to_string(span.first) + "-" + std::to_string(span.last) + (span.is_ongoing ? " " : " over ");
    text += model::word(finding.confidence);
  }
  return text.empty() ? std::string(model::word(report.verdict.status)) : text;
}

}  // namespace

TEST_CASE("each stall in a series has its own dumps, cause and confidence", "[stalls]") {
  const auto [letters, stalls] = GENERATE(table<std::string, std::string>({
      {"ddd", "database 1-3 high"},
      {"..........ddd..........", "database 11-13 over high"},
      {"..........ddd", "database 11-13 high"},
      {"..........dd", "database 11-12 medium"},
      {"ddd..........", "database 1-3 over high"},
      {"...dddddd.ddd...", "database 4-13 over high"},
      {"..d.ddddd.....d..", "database 5-9 over high"},
      {"..dddddd....ddd..", "database 3-8 over high, database 13-15 over high"},
      {"..dddddd....lll", "disk 13-15 high, database 3-8 over high"},
      {"..ddddllll..", "database 3-6 over high, disk 7-10 over high"},
      {"......rrr", "database 7-9 high"},
      {"...rrrrrrrr...", "database 4-11 over high"},
      // Blips, a slow request that ends, and one dump that may be either.
      {"...d.....l....dd...", "healthy"},
      {"...rrr......", "healthy"},
      {"..........d", "inconclusive"},
  }));
  INFO(letters);
  CHECK(stalls_in(timeline(letters)) == stalls);
}

TEST_CASE("a stall that is over says so, and keeps the signature of its own dumps", "[stalls]") {
  const describe::Finding verdict = timeline("....lll....").verdict();
  CHECK_THAT(verdict.headline, has("now over"));
  CHECK_THAT(verdict.summary, has("dumps 5 to 7 of 11") && has("over by dump 8 (00:00:35)"));
  CHECK(verdict.signature == timeline("lll").verdict().signature);
  CHECK(verdict.span.value().from == "2026-01-01T00:00:20");
}

TEST_CASE("yesterday's healthy dumps do not weaken today's one", "[stalls]") {
  Incident incident = timeline("....l");
  incident.recording().dumps.back().time = model::Time{"2026-01-02T00:00:00", 86400};
  CHECK(stalls_in(incident) == "disk 5-5 " + timeline("l").confidence());
}

TEST_CASE("frequent blips seldom add up to a stall", "[stalls]") {
  std::minstd_rand random(
      std::random_device::result_type{7});  // NOLINT(bugprone-random-generator-seed): one fixed sample
  int alarms = 0;
  for (int series = 0; series < 30; ++series) {
    std::string letters(40, '.');
    for (char& letter : letters) letter = random() % 4 == 0 ? 'd' : '.';
    alarms += timeline(letters).verdict().status == describe::Status::Congested ? 1 : 0;
  }
  // Three in a row come up in a third of such series.
  CHECK(alarms <= 3);
}
