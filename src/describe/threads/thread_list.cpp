#include "dumpdiag/describe/thread_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "describe/dump_reports.hpp"
#include "describe/threads/locks.hpp"
#include "describe/words/goroutines.hpp"
#include "describe/words/phrases.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

/// What a thread in a dump has to do with the confirmed roots.
struct Involvement {
  Part part = Part::None;
  Cause cause = Cause::Unknown;  ///< of the root that it is a culprit in
};
using Parts = std::vector<std::vector<Involvement>>;

/// By dump and thread.
Parts parts_in(const Diagnosis& diagnosis) {
  Parts parts;
  for (std::uint32_t dump = 0; dump < diagnosis.process.dump_count(); ++dump)
    parts.emplace_back(diagnosis.process.thread_count(dump));
  for (const Root& root : diagnosis.verdict.findings) {
    for (const Moment& moment : root.moments) {
      const auto involve = [&](std::uint32_t thread, Part part) {
        if (Involvement& known = parts[in_whole(diagnosis.series, root, {moment.dump, thread}).dump][thread];
            part > known.part)
          known = {part, root.cause};
      };
      for (const auto thread : moment.victims) involve(thread, Part::Victim);
      for (const auto thread : moment.culprits) involve(thread, part_of_root(root.cause));
    }
  }
  return parts;
}

Origin origin_of(const rules::Meaning& meaning) {
  if (meaning.is_application()) return Origin::Application;
  return meaning.code == rules::Code::Runtime ? Origin::Runtime : Origin::Library;
}

Movement movement_of(Progress progress) {
  if (progress == Progress::Moving) return Movement::Moving;
  return progress == Progress::Still ? Movement::Still : Movement::Unchanged;
}

std::string_view idle_phrase(const Reading& reading) {
  switch (reading.primitive) {
    case Primitive::Accept: return "waiting for a connection";
    case Primitive::Select: return "waiting for I/O events";
    case Primitive::Sleep: return "asleep";
    case Primitive::SocketRead:
    case Primitive::FileRead: return "waiting for input";
    default: return !reading.at_rest() ? "with no sign of work" : "waiting for work";
  }
}

/// Says what the threads of a group are doing, from one of them.
void say_activity(StackGroup& group, const Diagnosis& diagnosis, Sighting at, Involvement involvement) {
  const Process& process = diagnosis.process;
  const Reading& reading = process.reading(at);
  const std::string call = call_name(process, reading);
  if (group.activity == Occupation::Waiting) {
    const WaitGraph& graph = diagnosis.waits.graphs[at.dump];
    const auto id = graph.link_of[at.thread];
    const Awaited kind = id == WaitGraph::kNone ? reading.awaited : graph.links[id].kind;
    group.kind = wait_word(process, at, kind);
    group.detail = wait_phrase(process, at, kind);
  } else if (group.activity == Occupation::Working) {
    const Cause cause = diagnosis.waits.occupation(at) == Occupation::Idle ? involvement.cause : cause_of(process, at);
    group.kind = model::word(cause);
    // The phrase for an unknown cause accuses, and most threads here are no culprits.
    const std::string doing = cause == Cause::Unknown ? "running" : work_phrase(cause, reading);
    group.detail = call.empty() ? doing : fmt::format("{} ({})", doing, call);
  } else {
    group.detail = group.stack.empty() ? "with no stack" : idle_phrase(reading);
  }
}

/// Sorts one process's sightings into groups. Stacks that read the same are equal here, even if their addresses differ.
class Grouping {
 public:
  Grouping(const Diagnosis& diagnosis, ProcessThreads& listing) : diagnosis_(diagnosis), listing_(listing) {}

  std::uint32_t group_of(Sighting at, Involvement involvement) {
    const Reading& reading = diagnosis_.process.reading(at);
    Occupation occupation = diagnosis_.waits.occupation(at);
    // A collector's thread has no stack to show its work, which only its CPU time gives away.
    if (occupation == Occupation::Idle && involvement.part == Part::Culprit) occupation = Occupation::Working;
    const auto [known, is_new_stack] = by_stack_.try_emplace({reading.stack, occupation});
    if (!is_new_stack) return known->second;

    StackGroup group{
        .activity = occupation, .call = reading.call, .site = reading.outline.site().value_or(reading.call)};
    for (const auto frame : diagnosis_.process.symbols().stack(reading.stack)) group.stack.push_back(frame_of(frame));
    const auto [entry, is_new] = by_text_.try_emplace({group.stack, occupation}, next_in(listing_.groups));
    if (is_new) {
      say_activity(group, diagnosis_, at, involvement);
      listing_.groups.push_back(std::move(group));
    }
    return known->second = entry->second;
  }

 private:
  template <typename Item>
  static std::uint32_t next_in(const std::vector<Item>& items) {
    return static_cast<std::uint32_t>(items.size());
  }

  std::uint32_t frame_of(model::FrameId id) {
    const auto [known, is_new_id] = frame_by_id_.try_emplace(id);
    if (!is_new_id) return known->second;
    const model::Symbols& symbols = diagnosis_.process.symbols();
    const model::Frame& frame = symbols.frame(id);
    const std::uint64_t address = symbols.function(id) == "??" ? frame.address : 0;
    const auto [entry, is_new] = frame_by_text_.try_emplace(
        {frame.function, frame.file, frame.line, frame.module, address}, next_in(listing_.frames));
    if (is_new) {
      listing_.frames.push_back(
          {.source = {std::string(symbols.function(id)), std::string(symbols.text(frame.file)), frame.line},
           .module = std::string(symbols.text(frame.module)),
           .address = address,
           .origin = origin_of(diagnosis_.process.facts().meaning(frame.function))});
    }
    return known->second = entry->second;
  }

  const Diagnosis& diagnosis_;
  ProcessThreads& listing_;
  std::map<std::pair<model::StackId, Occupation>, std::uint32_t> by_stack_;
  std::map<std::pair<std::vector<std::uint32_t>, Occupation>, std::uint32_t> by_text_;
  std::unordered_map<model::FrameId, std::uint32_t> frame_by_id_;
  std::map<std::tuple<model::TextId, model::TextId, std::uint32_t, model::TextId, std::uint64_t>, std::uint32_t>
      frame_by_text_;
};

std::optional<Releaser> releaser_of(const Diagnosis& diagnosis, Sighting at) {
  const WaitGraph& graph = diagnosis.waits.graphs[at.dump];
  const auto id = graph.link_of[at.thread];
  if (id == WaitGraph::kNone) return std::nullopt;
  const Link& link = graph.links[id];
  // A guess is only worth telling once other dumps have confirmed it, which is a finding's job.
  if (link.releasers.size() != 1 || link.confidence() == Confidence::Low) return std::nullopt;
  return Releaser{diagnosis.process.track_id({at.dump, link.releasers.front()}), link.is_proven()};
}

void measure_cpu(const Process& process, const Appearance& before, Appearance& now) {
  if (!before.cpu_ms || !now.cpu_ms) return;
  now.cpu_used_ms = std::max(0.0, *now.cpu_ms - *before.cpu_ms);
  const double seconds = process.seconds(before.dump, now.dump).value_or(0);
  // A dump's clock may count whole seconds, which must not make one thread seem to use more than one core.
  if (seconds > 0) now.cpu_percent = std::min(100.0, *now.cpu_used_ms / seconds / 10);
}

std::optional<double> share_of_core(const Process& process, const Track& track) {
  const model::Thread& last = process.thread(track.sightings.back());
  const double seconds = process.seconds(0, process.dump_count() - 1).value_or(0);
  if (track.cpu_ms && seconds > 0) return std::min(100.0, *track.cpu_ms / seconds / 10);
  if (last.cpu_percent || !last.cpu_ms || last.age_s.value_or(0) <= 0 || process.dump_count() > 1)
    return last.cpu_percent;
  return std::min(100.0, *last.cpu_ms / *last.age_s / 10);
}

FollowedThread follow(const Diagnosis& diagnosis, const Track& track, const Parts& parts, Grouping& grouping) {
  const Process& process = diagnosis.process;
  const model::Thread& first = process.thread(track.sightings.front());
  FollowedThread followed{.name = first.name,
                          .id = first.id,
                          .native_id = first.native_id,
                          .address = first.address,
                          .stage = track.stage,
                          .cpu_used_ms = track.cpu_ms,
                          .cpu_percent = share_of_core(process, track)};
  if (track.sightings.size() > 1) followed.movement = movement_of(track.progress);
  followed.appearances.reserve(track.sightings.size());
  for (const Sighting at : track.sightings) {
    const model::Thread& thread = process.thread(at);
    Appearance now{.dump = at.dump,
                   .group = grouping.group_of(at, parts[at.dump][at.thread]),
                   .line = thread.line,
                   .state = thread.state,
                   .part = parts[at.dump][at.thread].part,
                   .name = thread.name == first.name ? "" : thread.name,
                   .cpu_ms = thread.cpu_ms,
                   .cpu_percent = thread.cpu_percent,
                   .waits_on = releaser_of(diagnosis, at)};
    if (!followed.appearances.empty()) measure_cpu(process, followed.appearances.back(), now);
    followed.appearances.push_back(std::move(now));
  }
  return followed;
}

void rank_groups(ProcessThreads& listing) {
  std::vector<Tally> tallies = tally_groups(listing);
  std::vector<std::tuple<bool, bool, bool, std::size_t>> weights;
  for (const Tally& tally : tallies) {
    const StackGroup& group = listing.groups[tally.group];
    weights.emplace_back(tally.part == Part::Culprit, group.activity != Occupation::Idle, !group.stack.empty(),
                         std::accumulate(tally.counts.begin(), tally.counts.end(), std::size_t{0}));
  }
  std::ranges::stable_sort(tallies, std::greater{}, [&](const Tally& tally) { return weights[tally.group]; });

  std::vector<StackGroup> ranked;
  std::vector<std::uint32_t> rank_of(tallies.size());
  for (const Tally& tally : tallies) {
    rank_of[tally.group] = static_cast<std::uint32_t>(ranked.size());
    ranked.push_back(std::move(listing.groups[tally.group]));
  }
  listing.groups = std::move(ranked);
  for (FollowedThread& thread : listing.threads) {
    for (Appearance& appearance : thread.appearances) appearance.group = rank_of[appearance.group];
  }
}

ProcessThreads threads_of_process(const Diagnosis& diagnosis) {
  const Series& series = diagnosis.series;
  ProcessThreads listing{.label = series.label,
                         .pid = series.pid,
                         .runtime = series.runtime,
                         .dumps = dump_reports(diagnosis),
                         .seconds = series.seconds};
  for (const Stage& stage : diagnosis.process.stages()) listing.stages.push_back(stage.name);
  const Parts parts = parts_in(diagnosis);
  Grouping grouping(diagnosis, listing);
  listing.threads.reserve(diagnosis.process.tracks().size());
  for (const Track& track : diagnosis.process.tracks())
    listing.threads.push_back(follow(diagnosis, track, parts, grouping));
  rank_groups(listing);
  add_locks(diagnosis, listing);
  if (diagnosis.process.is_go()) speak_of_goroutines(listing);
  return listing;
}

}  // namespace

ThreadList thread_list_of(const diagnose::Ticket& ticket) {
  ThreadList listing{.warnings = ticket.warnings};
  for (const auto& process : ticket.processes) listing.processes.push_back(threads_of_process(*process));
  return listing;
}

Part part_of_root(std::optional<Cause> cause) {
  return is_one_of(cause, Cause::Leak, Cause::MissingConsumer, Cause::MissingSignal, Cause::IdleHolder) ? Part::Victim
                                                                                                        : Part::Culprit;
}

std::vector<Tally> tally_groups(const ProcessThreads& process) {
  std::vector<Tally> tallies(process.groups.size());
  for (std::uint32_t thread = 0; thread < process.threads.size(); ++thread) {
    for (const Appearance& appearance : process.threads[thread].appearances) {
      Tally& tally = tallies[appearance.group];
      tally.group = appearance.group;
      tally.counts.resize(process.dumps.size());
      ++tally.counts[appearance.dump];
      tally.part = std::max(tally.part, appearance.part);
      if (tally.threads.empty() || tally.threads.back() != thread) tally.threads.push_back(thread);
    }
  }
  std::erase_if(tallies, [](const Tally& tally) { return tally.threads.empty(); });
  for (Tally& tally : tallies) {
    std::map<std::uint32_t, std::size_t> sizes;
    for (const auto thread : tally.threads) ++sizes[process.threads[thread].stage];
    for (const auto& [stage, size] : sizes) tally.stages.push_back(stage);
    std::ranges::stable_sort(tally.stages, std::greater{}, [&](std::uint32_t stage) { return sizes[stage]; });
  }
  return tallies;
}

}  // namespace dumpdiag::describe
