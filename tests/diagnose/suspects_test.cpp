#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using model::Suspicion;

namespace {

Incident singled_out(const std::string& stack, Suspicion suspicion) {
  Incident incident({Threads("job", 1, stack)}, 1);
  incident.with_each_dump([&](model::Dump& dump) {
    dump.complete = false;
    dump.threads.back().suspicion = suspicion;
  });
  return incident;
}

/// Three letters for each number, and no digit.
std::string word_for(int number) {
  return {static_cast<char>('g' + number % 20), static_cast<char>('g' + number / 20 % 20),
          static_cast<char>('g' + number / 400)};
}

}  // namespace

TEST_CASE("a pasted thread gets its likely cause, and a watchdog's word makes that surer", "[diagnose]") {
  const std::string query = kQuery + "shop.Orders.find" + kTask;
  CHECK(singled_out(query, Suspicion::None).outcome().starts_with("inconclusive"));
  CHECK(singled_out(query, Suspicion::Pasted).outcome() == "congested database: job");
  CHECK(singled_out(query, Suspicion::Pasted).confidence() == "low");
  CHECK(singled_out(query, Suspicion::Reported).confidence() == "medium");
  CHECK_THAT(singled_out(query, Suspicion::Reported).evidence(), has("A watchdog reports the thread as stuck"));
}

TEST_CASE("a thread that waits for work is no finding, whoever points at it", "[diagnose]") {
  const Incident idle = singled_out(kSpare, GENERATE(Suspicion::Pasted, Suspicion::Reported));
  CHECK(idle.outcome().starts_with("inconclusive"));
  CHECK_THAT(idle.evidence(), has("waiting for work"));
}

TEST_CASE("a wait that cut lines leave unexplained is no finding", "[diagnose]") {
  Incident incident({Threads("web-#", 20, kPut + "shop.Feed.add" + kRequest)});
  CHECK(incident.verdict().status == diagnose::Status::Congested);
  incident.with_each_dump(
      [](model::Dump& dump) { std::tie(dump.complete, dump.has_cut_lines) = std::pair(false, true); });
  CHECK(incident.verdict().headline == "The dumps' lines are cut");
}

TEST_CASE("threads with one-off names do not each become a stage", "[diagnose]") {
  const bool has_own_code = GENERATE(false, true);
  std::vector<Snapshot> dumps(50, {Threads("spare-#", 2, kSpare)});
  for (int job = 0; job < 1000; ++job)
    dumps[job / 20].emplace_back("job-" + word_for(job), 1,
                                 kQuery + "shop.Job" + word_for(has_own_code ? job : 0) + ".run");
  Incident incident(dumps);
  incident.with_each_dump([](model::Dump& dump) {
    for (model::Thread& thread : dump.threads) thread.id = thread.name;
  });
  const auto stages = incident.report().processes.at(0).stages;
  CHECK(stages.size() < (has_own_code ? 210 : 3));
  CHECK(stages.front().name == (has_own_code ? "(short-lived)" : "job-*"));
}
