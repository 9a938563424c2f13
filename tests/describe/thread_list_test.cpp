#include "diagnose/incident.hpp"
#include "dumpdiag/describe/thread_filter.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using describe::Occupation;
using describe::Part;

namespace {

/// One thread queries under a monitor, four wait for it, and six have nothing to do.
Snapshot listed_convoy() {
  return {Threads("spare-#", 6, kSpare), Threads("http-#", 4, "shop.Cart.total:10" + kRequest).blocked_on("cart"),
          Threads("http-#", 1, kQuery + "shop.Cart$Line.total:12" + kRequest).holding("cart").using_cpu(250)};
}

describe::ThreadList thread_list_of(Incident& incident) {
  return describe::list_threads(incident.recording(), built_in_rules());
}

/// "#2:441 ": group 2 has four threads in the first two dumps, and one in the third.
std::string left_by(const describe::ThreadFilter& filter) {
  Incident incident(listed_convoy());
  describe::ThreadList listing = thread_list_of(incident);
  describe::apply_filter(filter, listing);
  std::string text;
  for (const auto& tally : describe::tally_groups(listing.processes.front())) {
    text += "#" + std::to_string(tally.group + 1) + ":";
    for (const auto count : tally.counts) text += std::to_string(count);
    text += " ";
  }
  return text;
}

}  // namespace

TEST_CASE("equal stacks are one group, with the culprit's first and idle ones last", "[threads]") {
  Incident incident(listed_convoy());
  const auto process = thread_list_of(incident).processes.front();
  const auto tallies = describe::tally_groups(process);
  REQUIRE(tallies.size() == 3);
  CHECK(tallies[0].part == Part::Culprit);
  CHECK(process.groups[0].kind == "database");
  CHECK(tallies[1].part == Part::Victim);
  CHECK(tallies[1].counts == std::vector<std::size_t>{4, 4, 4});
  CHECK(process.groups[1].kind == "monitor");
  CHECK(tallies[2].threads.size() == 6);
  CHECK(process.groups[2].activity == Occupation::Idle);
}

TEST_CASE("a thread is followed with its CPU and the thread that it waits for", "[threads]") {
  Incident incident(listed_convoy());
  const auto process = thread_list_of(incident).processes.front();
  const auto& holder = process.threads.back();
  CHECK(holder.movement == describe::Movement::Moving);
  CHECK(holder.cpu_used_ms == 500);
  CHECK_FALSE(holder.appearances[0].cpu_used_ms);
  CHECK(holder.appearances[2].cpu_used_ms == 250);
  CHECK(holder.appearances[2].cpu_percent == 5);

  const auto& waiter = process.threads[6];
  CHECK(waiter.movement == describe::Movement::Still);
  REQUIRE(waiter.appearances[1].waits_on);
  CHECK(process.threads[waiter.appearances[1].waits_on->thread].name == holder.name);
  CHECK(waiter.appearances[1].waits_on->proven);
}

TEST_CASE("threads that wait on a queue that nobody drains are not culprits", "[threads]") {
  Incident incident(Snapshot{Threads("http-#", 8, kPut + "shop.Outbox.add:10" + kRequest).parked_on("full")});
  REQUIRE(incident.verdict().cause == model::Cause::MissingConsumer);
  CHECK(describe::tally_groups(thread_list_of(incident).processes.front()).front().part == Part::Victim);
}

TEST_CASE("a collector that is the culprit is at work, unlike other threads with no stack", "[threads]") {
  Incident incident(Snapshot{Threads("VM Thread", 1, "").using_cpu(4500), Threads("Signal Dispatcher", 1, ""),
                             Threads("http-#", 4, "shop.Index.rank:10" + kRequest).using_cpu(20)});
  REQUIRE(incident.verdict().cause == model::Cause::Gc);
  const auto process = thread_list_of(incident).processes.front();
  CHECK(process.groups.front().activity == Occupation::Working);
  CHECK(process.groups.front().kind == "gc");
  CHECK(describe::tally_groups(process).front().threads.size() == 1);
}

TEST_CASE("a renamed thread stays one, and is found by either name", "[threads]") {
  Incident incident(listed_convoy());
  incident.recording().dumps[2].threads.back().name = "order 17";
  describe::ThreadList listing = thread_list_of(incident);
  describe::apply_filter({.followed = "order 17"}, listing);
  const auto& thread = listing.processes.front().threads.back();
  REQUIRE(thread.appearances.size() == 3);
  CHECK(thread.appearances[1].name.empty());
  CHECK(thread.appearances[2].name == "order 17");
}

TEST_CASE("filters of different kinds narrow, and repeated ones widen", "[threads]") {
  CHECK(left_by({}) == "#1:111 #2:444 #3:666 ");
  CHECK(left_by({.names = {"^http"}}) == "#1:111 #2:444 ");
  CHECK(left_by({.names = {"^http"}, .states = {model::State::Blocked}}) == "#2:444 ");
  CHECK(left_by({.names = {"spare-1", "spare-2"}}) == "#3:222 ");
  CHECK(left_by({.stages = {"spare-*"}}) == "#3:666 ");
  CHECK(left_by({.activities = {Occupation::Idle, Occupation::Working}}) == "#1:111 #3:666 ");
  CHECK(left_by({.frames = {"(?i)POSTGRES"}, .dump = 2}) == "#1:010 ");
  CHECK(left_by({.frames = {"no.such.Frame"}}).empty());
}

TEST_CASE("a pattern is also tried literally", "[threads]") {
  CHECK(left_by({.frames = {"Cart$Line.total"}}) == "#1:111 ");
  CHECK_THROWS_WITH(left_by({.names = {"http("}}), has("not a regular expression"));
  CHECK_THROWS_WITH(left_by({.dump = 4}), has("the last is 3"));
}

TEST_CASE("a whole name is followed alone, although it starts others", "[threads]") {
  Incident incident(Snapshot{Threads("spare-#", 12, kSpare)});
  describe::ThreadList listing = thread_list_of(incident);
  describe::apply_filter({.followed = "spare-1"}, listing);
  CHECK(describe::tally_groups(listing.processes.front()).front().threads.size() == 1);
}
