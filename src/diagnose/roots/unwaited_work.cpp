#include <algorithm>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

bool is_unexplained_work(const Process& process, const Waits& waits, const Explained& explained, Sighting at) {
  return waits.occupation(at) == Occupation::Working && !explained[at.dump][at.thread] &&
         process.track(at).harmless == nullptr &&
         (!process.reading(at).outline.own.empty() || process.thread(at).suspicion == model::Suspicion::Overdue);
}

/// The innermost function of its job that all of the thread's sightings share. The top of a computing stack moves.
model::TextId lasting_function(const Process& process, const Track& track) {
  const Reading& first = process.reading(track.sightings.front());
  for (const auto position : first.outline.code()) {
    const auto function = process.function_id(first, position);
    if (std::ranges::all_of(track.sightings,
                            [&](Sighting at) { return process.has_function(process.reading(at), function); }))
      return function;
  }
  return 0;
}

}  // namespace

Root root_of(const Process& process, Symptom symptom, std::vector<Sighting> culprits) {
  std::ranges::sort(culprits);
  Root root{.symptom = process.stage(culprits.front()).role == Role::EventLoop ? Symptom::EventLoop : symptom};
  for (const Sighting at : culprits) {
    if (root.moments.empty() || root.moments.back().dump != at.dump) root.moments.push_back({.dump = at.dump});
    root.moments.back().culprits.push_back(at.thread);
  }
  settle_cause(process, root);
  return root;
}

std::vector<Root> busy_stages(const Process& process, const Waits& waits, const Explained& explained) {
  std::vector<Root> roots;
  for (const Stage& stage : process.stages()) {
    if (!is_one_of(stage.role, Role::None, Role::Request, Role::EventLoop) ||
        (stage.definition != nullptr && stage.definition->dedicated))
      continue;
    std::vector<Sighting> culprits;
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      for (const auto thread : stage.threads[dump]) {
        const Sighting at{dump, thread};
        // A busy event loop is always caught computing, and virtual threads are no pool.
        const bool is_usual =
            stage.role == Role::EventLoop ? process.reading(at).cause == Cause::Cpu : process.thread(at).is_virtual;
        if (!is_usual && is_unexplained_work(process, waits, explained, at)) culprits.push_back(at);
      }
    }
    if (!culprits.empty()) roots.push_back(root_of(process, Symptom::Saturated, std::move(culprits)));
  }
  return roots;
}

std::vector<Root> suspected_work(const Process& process, const Waits& waits, const Explained& explained) {
  std::map<std::pair<std::uint32_t, Cause>, std::vector<Sighting>> by_cause;
  for (const Track& track : process.tracks()) {
    for (const Sighting at : track.sightings) {
      if (process.thread(at).suspicion != model::Suspicion::None && is_unexplained_work(process, waits, explained, at))
        by_cause[{track.stage, process.reading(at).cause}].push_back(at);
    }
  }
  std::vector<Root> roots;
  roots.reserve(by_cause.size());
  for (auto& [cause, culprits] : by_cause) roots.push_back(root_of(process, Symptom::Stuck, std::move(culprits)));
  return roots;
}

const Sign* suspicion_of(const Process& process, const Root& root) {
  model::Suspicion most = model::Suspicion::None;
  for_each_thread(root, [&](Sighting at) {
    // A watchdog times any wait, even a poller's.
    if (process.track(at).harmless == nullptr && !process.reading(at).at_rest())
      most = std::max(most, process.thread(at).suspicion);
  });
  if (most == model::Suspicion::Reported) return &sign::kReportedStuck;
  if (most == model::Suspicion::None || root.moments.size() < process.dump_count()) return nullptr;
  return most == model::Suspicion::Overdue ? &sign::kOverdue : &sign::kPickedOut;
}

std::vector<Root> lasting_calls(const Process& process, const Waits& waits, const Explained& explained) {
  std::map<std::tuple<std::uint32_t, Cause, model::TextId>, std::vector<Sighting>> by_call;
  for (const Track& track : process.tracks()) {
    if (!process.is_there_throughout(track)) continue;
    const Cause cause = process.reading(track.sightings.front()).cause;
    const auto keeps_at_it = [&](Sighting at) {
      return is_unexplained_work(process, waits, explained, at) && process.reading(at).cause == cause;
    };
    const bool may_move =
        cause == Cause::Cpu || process.stages()[track.stage].role == Role::Critical || crawls(process, track);
    if ((!may_move && track.progress == Progress::Moving) || !std::ranges::all_of(track.sightings, keeps_at_it))
      continue;
    auto& culprits = by_call[{track.stage, cause, lasting_function(process, track)}];
    culprits.insert(culprits.end(), track.sightings.begin(), track.sightings.end());
  }
  std::vector<Root> roots;
  roots.reserve(by_call.size());
  for (auto& [call, culprits] : by_call) roots.push_back(root_of(process, Symptom::Stuck, std::move(culprits)));
  return roots;
}

}  // namespace dumpdiag::diagnose
