#include <algorithm>

#include "describe/finding/focus.hpp"
#include "describe/quiet.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// Notes of one kind beyond this many only repeat the point.
constexpr std::size_t kPerKind = 3;

using Notes = std::vector<Evidence>;

Sentence threads_phrase(const Process& process, const std::vector<Sighting>& threads) {
  if (threads.size() == 1) return say("{} is", thread_phrase(process, threads.front()));
  const Stage& stage = process.stage(threads.front());
  if (&stage == &process.stage(threads.back())) return say("{} {} threads are", threads.size(), stage_phrase(stage));
  return say("{} threads, such as {}, are", threads.size(), thread_name(process, threads.front()));
}

/// A note for each of the largest groups of the threads in the last dump that pass `test`. Threads of which the same
/// would be said are one group.
template <typename Test, typename Say>
void note_stages(const Diagnosis& diagnosis, Notes& notes, Test test, Say remark_on) {
  const Process& process = diagnosis.process;
  const std::uint32_t dump = process.dump_count() - 1;
  std::map<std::string, std::vector<Sighting>> by_remark;
  for (const Stage& stage : process.stages()) {
    std::map<Cause, std::string> remarks;
    for (const auto thread : stage.threads[dump]) {
      const Sighting at{dump, thread};
      if (diagnosis.verdict.explained[dump][thread] || !test(at)) continue;
      std::string& remark = remarks[process.reading(at).cause];
      if (remark.empty()) remark = remark_on(at);
      by_remark[remark].push_back(at);
    }
  }
  std::vector<std::pair<std::string, std::vector<Sighting>>> groups(by_remark.begin(), by_remark.end());
  std::ranges::stable_sort(groups, std::greater{}, [](const auto& group) { return group.second.size(); });
  groups.resize(std::min(groups.size(), kPerKind));
  for (const auto& [remark, group] : groups)
    notes.push_back(
        {capitalised(say("{} {}", threads_phrase(process, group), remark)), place_of(process, group.front())});
}

void note_bursts(const Diagnosis& diagnosis, Notes& notes) {
  const Process& process = diagnosis.process;
  if (process.dump_count() == 1) return;
  for (const Root& burst :
       std::span(diagnosis.verdict.bursts).first(std::min(diagnosis.verdict.bursts.size(), kPerKind))) {
    const Focus focus = focus_on(diagnosis, burst);
    // One that is still there at the end may be the start of an incident.
    if (burst.moments.back().dump + 1 == process.dump_count()) continue;
    const std::size_t count = focus.moment->victims.size() + focus.moment->culprits.size();
    notes.push_back(
        {say("A burst that did not last: {} held up {}, with {} {}.", counted(count, "thread"),
             seen_phrase(process, burst), stage_name(process.stage(focus.example)), cause_phrase(burst.cause)),
         place_of(process, focus.example)});
  }
}

void note_contention(const Diagnosis& diagnosis, Notes& notes) {
  const Process& process = diagnosis.process;
  // While the collector has the CPU, no wait is ordinary.
  if (std::ranges::count(diagnosis.verdict.findings, Cause::Gc, &Root::cause) > 0) return;
  std::size_t noted = 0;
  for (const Root& root : diagnosis.verdict.passing) {
    const Moment& worst =
        *std::ranges::max_element(root.moments, {}, [](const Moment& moment) { return moment.victims.size(); });
    // One waiter alarms nobody.
    if (worst.victims.size() < 2 || diagnosis.verdict.explained[worst.dump][worst.victims.front()] ||
        process.stays_throughout(process.track({worst.dump, worst.victims.front()})) || worst.links.empty() ||
        root.cause == Cause::Unknown)
      continue;
    const Link& each = diagnosis.waits.graphs[worst.dump].links[worst.links.front()];
    if (each.kind != Awaited::Lock && each.kind != Awaited::Resource) continue;
    notes.push_back({say("At most {} threads are {}, and no line builds up: ordinary contention.", worst.victims.size(),
                         brief_wait_phrase(diagnosis.process, each.first(), each.kind)),
                     place_of(diagnosis.process, each.first())});
    if (++noted == kPerKind) return;
  }
}

}  // namespace

Notes harmless_notes(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  Notes notes;
  note_bursts(diagnosis, notes);
  note_contention(diagnosis, notes);
  note_stages(
      diagnosis, notes, [&](Sighting at) { return process.track(at).harmless != nullptr; },
      [&](Sighting at) { return "no problem: " + process.track(at).harmless->reason; });

  note_stages(
      diagnosis, notes,
      [&](Sighting at) {
        return process.reading(at).signs.has(sign::kRestsInBaseline) &&
               diagnosis.waits.occupation(at) == Occupation::Idle;
      },
      [](Sighting) { return "in the same call in the baseline, so that is normal here."; });

  auto turns = diagnosis.waits.graphs.back().taking_turns;
  std::ranges::sort(turns);
  note_stages(
      diagnosis, notes, [&](Sighting at) { return std::ranges::binary_search(turns, at.thread); },
      [](Sighting) { return "blocked behind a thread that waits for work: they take turns by design."; });

  // Any session that waits for its client may be the idle holder.
  if (std::ranges::count(diagnosis.verdict.findings, Cause::IdleHolder, &Root::cause) > 0) return notes;
  const auto reads_idly = [&](Sighting at) {
    return diagnosis.waits.occupation(at) == Occupation::Idle && process.reading(at).signs.score() < 0 &&
           process.reading(at).primitive == Primitive::SocketRead && process.stage(at).threads[at.dump].size() > 1 &&
           process.track(at).harmless == nullptr;
  };
  note_stages(diagnosis, notes, reads_idly, [&](Sighting at) {
    return process.thread(at).state == model::State::Runnable
               ? "RUNNABLE in a socket read, but only waiting for the next message."
               : "in a socket read, but only waiting for the next message.";
  });
  return notes;
}

}  // namespace dumpdiag::describe
