#include "describe/advice/collecting.hpp"

#include <algorithm>

#include "describe/words/grammar.hpp"

namespace dumpdiag::describe {

void ask_for_owners(const Stretch& stretch, const Moment& moment, Finding& finding) {
  const auto& dumps = stretch.series.dumps;
  if (finding.confidence == Confidence::High || std::ranges::any_of(dumps, &model::Dump::lists_synchronizers)) return;
  const auto lacks_owner = [&](std::uint32_t id) {
    const Link& each = stretch.waits.graphs[moment.dump].links[id];
    return each.kind == Awaited::Lock && !each.is_proven();
  };
  if (std::ranges::none_of(moment.links, lacks_owner)) return;
  if (dumps.front()->is_go) {
    // The profile records a wait when it ends.
    if (is_one_of(finding.cause, Cause::LockCycle, Cause::Leak)) return;
    finding.advice.push_back(filled(
        "Go does not record who holds a lock. For who held it longest, call `runtime.SetMutexProfileFraction` and read "
        "`/debug/pprof/mutex`.",
        {}));
  } else if (!dumps.front()->is_native) {
    finding.advice.push_back(filled("To prove who holds the lock, take dumps with `jcmd PID Thread.print -l`.", {}));
  } else if (finding.cause == Cause::Unknown && !dumps.front()->time) {
    finding.advice.push_back(filled("Take the next dumps with `dumpdiag capture`, which reads a mutex's owner.", {}));
  }
}

void ask_for_more(const Process& process, Finding& finding) {
  if (finding.confidence == Confidence::High) return;
  const Series& series = process.series();
  if (process.is_go() && (series.total < kEnoughDumps || process.is_counted())) {
    finding.advice.push_back(filled(
        "To see what lasts, save `/debug/pprof/goroutine?debug=2` three to five times, five seconds apart, while the "
        "problem is happening.",
        {}));
  } else if (series.total < kEnoughDumps) {
    finding.advice.push_back(
        say("{} cannot show what lasts. Take three to five dumps, five seconds apart, while the problem is happening.",
            series.total == 1 ? "One dump" : "Two dumps"));
  } else if (std::ranges::any_of(series.dumps, [](const model::Dump* dump) { return dump->complete == false; })) {
    finding.advice.emplace_back(
        "Some dumps are cut short. Get the whole files, or write new dumps straight to a file.");
  } else if (series.may_be_copies) {
    finding.advice.push_back(filled(
        "These dumps are alike and have no clock. If they may be copies of one, take a series with `dumpdiag capture`.",
        {}));
  }
}

}  // namespace dumpdiag::describe
