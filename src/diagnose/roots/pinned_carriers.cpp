#include <algorithm>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Before JDK 24 a virtual thread also keeps its carrier while it is blocked on a monitor. Those versions print no
/// state, so it shows only as a thread that never leaves one line of ordinary code.
bool is_pinned(const Process& process, Sighting at) {
  const Reading& reading = process.reading(at);
  const model::Thread& thread = process.thread(at);
  if (!thread.is_virtual || thread.stack == 0) return false;
  if (reading.in(Context::Pinned)) return true;
  if (thread.state == model::State::Unknown)
    return reading.primitive == Primitive::Compute && process.stays_throughout(process.track(at));
  return !thread.carrier.empty() && reading.primitive == Primitive::Block &&
         process.stays_throughout(process.track(at));
}

}  // namespace

std::optional<Root> pinned_carriers(const Process& process) {
  const auto carriers = std::ranges::find(process.stages(), Role::Carrier, &Stage::role);
  if (carriers == process.stages().end()) return {};
  Root root{.symptom = Symptom::Process, .cause = Cause::Pinning};
  for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
    const auto& threads = carriers->threads[dump];
    if (threads.empty() ||
        process.load(static_cast<std::uint32_t>(carriers - process.stages().begin()), dump).spare > 0)
      continue;
    Moment moment{.dump = dump};
    root.unstarted = 0;
    for (std::uint32_t thread = 0; thread < process.thread_count(dump); ++thread) {
      if (is_pinned(process, {dump, thread})) moment.culprits.push_back(thread);
      root.unstarted += process.thread({dump, thread}).is_virtual && process.thread({dump, thread}).stack == 0 ? 1 : 0;
    }
    // An ordinary dump leaves virtual threads out. Carriers that are never free and use no CPU time are pinned all the
    // same.
    const auto is_still = [&](std::uint32_t thread) {
      return process.track({dump, thread}).progress == Progress::Still;
    };
    if (moment.culprits.empty() && std::ranges::all_of(threads, is_still)) {
      moment.culprits = threads;
      root.confidence = Confidence::Medium;
    }
    if (moment.culprits.size() >= threads.size()) root.moments.push_back(std::move(moment));
  }
  return root.moments.empty() ? std::nullopt : std::optional(std::move(root));
}

}  // namespace dumpdiag::diagnose
