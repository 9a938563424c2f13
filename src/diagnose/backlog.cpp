#include "diagnose/backlog.hpp"

#include <algorithm>

#include "diagnose/roots/saturation.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A line of this many behind a call that blocks is a queue, where two may have arrived together.
constexpr std::size_t kLine = 3;

/// The waiters of one moment, counted in the ways that can make them a backlog.
struct BacklogTally {
  std::size_t queued = 0;  ///< in line for something that others have, rather than for a helper of their own
  std::map<std::uint32_t, std::size_t> queued_by_stage{};
  std::map<std::uint32_t, std::size_t> serving_by_stage{};
  bool full_queue = false;
  bool stuck = false;
  bool event_loop = false;
};

bool has_spare_runner(const Scene& scene, const LinkedWait& each) {
  return load_of(scene, scene.stage({each.wait.dump, each.link.releasers.front()}), each.wait.dump).spare > 0;
}

bool is_in_line(const Scene& scene, const LinkedWait& each) {
  switch (each.kind()) {
    case Awaited::Lock:
    case Awaited::Space:
    case Awaited::ClassInit:
    case Awaited::Load:
    case Awaited::Reply: return true;
    case Awaited::Resource: return !each.link.releasers.empty() || each.link.dead_end != Cause::Unknown;
    default: {
      // With threads to spare, a few more waiters than runners are tasks about to start or just finished.
      const std::size_t runners = each.link.releasers.size();
      return runners > 0 && each.wait.waiters.size() > runners * (has_spare_runner(scene, each) ? 2 : 1);
    }
  }
}

/// Whether it matters that this one thread has waited throughout.
bool is_missed(const Scene& scene, const LinkedWait& each, bool in_line, Sighting at) {
  const bool is_timed = scene.thread(at).state == model::State::TimedWaiting;
  // A request in a timed wait on a queue or a condition that leads nowhere is how a long poll looks.
  if (scene.serves(at)) return !is_timed || !scene.activity(at).doubtful || !each.link.releasers.empty() || in_line;
  const bool is_contended =
      each.kind() == Awaited::Lock || each.kind() == Awaited::ClassInit || each.kind() == Awaited::Resource;
  return is_contended && in_line && !scene.activity(at).in(Context::Scheduled) &&
         scene.stage(at).role != Role::Background;
}

BacklogTally tally_of(const Analysis& analysis, const Moment& moment) {
  const Scene& scene = analysis.scene;
  BacklogTally tally;
  for (const auto id : moment.waits) {
    const LinkedWait& each = analysis.graphs[moment.dump].waits[id];
    const bool in_line = is_in_line(scene, each);
    for (const auto thread : each.wait.waiters) {
      const Sighting at{moment.dump, thread};
      const Activity& activity = scene.activity(at);
      if (scene.track(at).harmless != nullptr || activity.occupation == Occupation::Idle) continue;
      // A wait that may be idleness is not made a backlog by a guess at whom it is for, unless it never ends.
      const bool is_believed =
          !activity.doubtful || scene.serves(at) || each.kind() == Awaited::Resource ||
          (activity.awaited == Awaited::Condition && scene.thread(at).state != model::State::TimedWaiting &&
           scene.stays_throughout(scene.track(at)));
      if (in_line && is_believed) {
        ++tally.queued;
        ++tally.queued_by_stage[scene.track(at).stage];
      }
      tally.serving_by_stage[scene.track(at).stage] += scene.serves(at) ? 1 : 0;
      tally.full_queue = tally.full_queue || each.kind() == Awaited::Space;
      tally.stuck = tally.stuck || (scene.stays_throughout(scene.track(at)) && is_missed(scene, each, in_line, at));
      tally.event_loop = tally.event_loop || (scene.serves(at) && scene.stage(at).role != Role::Request);
    }
  }
  for (const auto culprit : moment.culprits) {
    const Sighting at{moment.dump, culprit};
    const auto stage = tally.serving_by_stage.find(scene.track(at).stage);
    if (stage != tally.serving_by_stage.end() && stage->second > 0 && analysis.occupation(at) == Occupation::Working)
      ++stage->second;
  }
  return tally;
}

}  // namespace

bool is_backlog(const Analysis& analysis, const Root& root, const Moment& moment) {
  const Scene& scene = analysis.scene;
  const BacklogTally tally = tally_of(analysis, moment);
  if (tally.full_queue || tally.queued >= kCrowd) return true;
  if (root.cause == Cause::Leak && tally.queued > 0 && root.moments.size() == scene.dump_count() &&
      scene.dump_count() > 1)
    return true;

  // Behind a holder that computes, a few threads and even the same few turn up by chance.
  const bool blocks = root.cause != Cause::Cpu && root.cause != Cause::Unknown;
  const bool holder_stays = std::ranges::any_of(moment.culprits, [&](std::uint32_t thread) {
    const auto& sightings = scene.track({moment.dump, thread}).sightings;
    return sightings.size() == scene.dump_count() && std::ranges::all_of(sightings, [&](Sighting at) {
             return !analysis.graphs[at.dump].releases[at.thread].empty() ||
                    analysis.occupation(at) == Occupation::Waiting;
           });
  });
  if (tally.stuck && (blocks || holder_stays)) return true;
  if (blocks && (tally.queued >= kLine || tally.event_loop)) return true;

  const auto size_of = [&](std::uint32_t stage) { return load_of(scene, scene.stages()[stage], moment.dump).size(); };
  const auto is_half = [&](const auto& entry) { return entry.second > 1 && entry.second * 2 >= size_of(entry.first); };
  const auto is_all = [&](const auto& entry) { return fills(entry.second, size_of(entry.first)); };
  return std::ranges::any_of(tally.queued_by_stage, is_half) || std::ranges::any_of(tally.serving_by_stage, is_all);
}

}  // namespace dumpdiag::diagnose
