#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "describe/diagnosis.hpp"
#include "describe/explain/readings.hpp"
#include "describe/phrases.hpp"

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
    uses.push_back({pack.name, applies, applies && !pack.applies.empty() ? function_among(process, pack.applies) : ""});
  }
  return uses;
}

std::vector<Dismissal> dismissals(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  std::vector<Dismissal> all;
  std::set<std::tuple<std::string, Cause, std::string>> said;
  const auto add = [&](const Root& root, const std::string& reason) {
    const auto moment = std::ranges::find_if(root.moments, [](const Moment& each) { return !each.culprits.empty(); });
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

}  // namespace

Explanation explain(const model::Recording& recording, const rules::RuleBook& book) {
  const diagnose::Ticket ticket = diagnose::diagnose_ticket(recording, book);
  Explanation explanation{.warnings = ticket.warnings};
  for (const auto& each : ticket.processes) {
    const Diagnosis& diagnosis = *each;
    const Process& process = diagnosis.process;
    explanation.processes.push_back({.label = diagnosis.series.label,
                                     .packs = pack_uses(process, book),
                                     .stacks = stack_readings(diagnosis, book),
                                     .findings = finding_readings(diagnosis),
                                     .dismissed = dismissals(diagnosis),
                                     .waits = wait_readings(diagnosis)});
  }
  return explanation;
}

}  // namespace dumpdiag::describe
