#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "describe/diagnosis.hpp"
#include "describe/explain/readings.hpp"
#include "describe/words/phrases.hpp"
#include "dumpdiag/describe/thread_filter.hpp"

namespace dumpdiag::describe {
namespace {

std::string function_among(const Process& process, const rules::FramePatterns& patterns) {
  for (const Track& track : process.tracks()) {
    for (const Sighting at : track.sightings) {
      if (!process.facts().has_frame(process.thread(at).stack, patterns)) continue;
      for (const auto frame : process.symbols().stack(process.thread(at).stack)) {
        if (process.facts().matches(process.symbols().frame(frame).function, patterns))
          return std::string(process.symbols().function(frame));
      }
    }
  }
  return "";
}

std::vector<PackUse> pack_uses(const Process& process, const rules::RuleBook& book) {
  std::vector<PackUse> uses;
  for (const rules::Pack& pack : book.packs()) {
    const bool applies = std::ranges::count(process.facts().packs(), &pack) > 0;
    uses.push_back({pack.name, applies, applies && !pack.applies.empty() ? function_among(process, pack.applies) : "",
                    pack.is_built_in});
  }
  return uses;
}

std::vector<Dismissal> dismissals(const Diagnosis& diagnosis, const IsAsked& is_asked) {
  const Process& process = diagnosis.process;
  std::vector<Dismissal> all;
  std::set<std::tuple<std::string, Cause, std::string>> said;
  const auto add = [&](const Root& root, const std::string& reason) {
    const auto moment = std::ranges::find_if(root.moments, [&](const Moment& each) {
      return std::ranges::any_of(each.culprits, [&](std::uint32_t thread) { return is_asked({each.dump, thread}); });
    });
    if (moment == root.moments.end()) return;
    const std::string& stage = process.stage({moment->dump, moment->culprits.front()}).name;
    if (said.emplace(stage, root.cause, reason).second)
      all.push_back({stage, root.cause, reason, sign_uses(root.signs)});
  };
  for (const Root& root : diagnosis.verdict.bursts) {
    add(root, process.dump_count() == 1 ? "one look at so few threads is too little"
                                        : fmt::format("it does not last, being only {}", seen_phrase(process, root)));
  }
  for (const Root& root : diagnosis.verdict.passing) add(root, "too few threads are in line behind it to be a backlog");
  for (const Root& root : diagnosis.verdict.stuck) add(root, "it is stuck, but nothing is known to wait for it");
  return all;
}

/// The thread list of just the threads that `thread` names, so that both commands read a name in the same way.
ThreadList threads_named(const model::Recording& recording, const rules::RuleBook& book, const std::string& thread) {
  ThreadList listing = list_threads(recording, book);
  apply_filter({.followed = thread}, listing);
  return listing;
}

}  // namespace

Explanation explain(const model::Recording& recording, const rules::RuleBook& book,
                    const std::optional<std::string>& thread) {
  const diagnose::Ticket ticket = diagnose::diagnose_ticket(recording, book);
  const ThreadList named = thread ? threads_named(recording, book, *thread) : ThreadList{};
  Explanation explanation{.warnings = ticket.warnings, .is_narrowed = thread.has_value()};
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    const Diagnosis& diagnosis = *ticket.processes[i];
    const Process& process = diagnosis.process;
    const auto is_absent = [](const FollowedThread& each) { return each.appearances.empty(); };
    if (thread && std::ranges::all_of(named.processes[i].threads, is_absent)) continue;
    const IsAsked is_asked = [&](Sighting at) {
      return !thread || std::ranges::binary_search(named.processes[i].threads[process.track_id(at)].appearances,
                                                   at.dump, {}, &Appearance::dump);
    };
    explanation.processes.push_back({.label = diagnosis.series.label,
                                     .packs = pack_uses(process, book),
                                     .stacks = stack_readings(diagnosis, book, is_asked),
                                     .findings = finding_readings(diagnosis),
                                     .dismissed = dismissals(diagnosis, is_asked),
                                     .waits = wait_readings(diagnosis, is_asked)});
  }
  if (thread && explanation.processes.empty())
    throw std::invalid_argument(fmt::format(R"(no thread has the name or id "{}")", *thread));
  return explanation;
}

}  // namespace dumpdiag::describe
