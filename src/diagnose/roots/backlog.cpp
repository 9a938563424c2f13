#include <algorithm>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

/// The threads that a root holds up in one dump.
struct HeldUp {
  struct OfStage {
    std::size_t in_line = 0;
    std::size_t involved = 0;  ///< victims and culprits
  };

  std::size_t in_line = 0;  ///< for something that others have, rather than for a helper of their own
  std::map<std::uint32_t, OfStage> by_stage{};
  bool has_full_queue = false;
  bool has_blocked_loop = false;
};

bool is_line(const Process& process, const Link& link) {
  if (is_one_of(link.kind, Awaited::Lock, Awaited::Space, Awaited::ClassInit, Awaited::Load, Awaited::Reply))
    return true;
  if (link.releasers.empty()) return link.kind == Awaited::Resource && link.dead_end != Cause::Unknown;
  if (link.kind == Awaited::Resource) return true;
  // With threads to spare, a few more waiters than runners are tasks about to start or just finished.
  const bool has_spare = process.load(process.track({link.dump, link.releasers.front()}).stage, link.dump).spare > 0;
  return link.waiters.size() > link.releasers.size() * (has_spare ? 2 : 1);
}

/// Only a pack can vouch that this is a loop whose own writes are quick; in unknown code they look like calls.
bool blocks_its_loop(const Process& process, Sighting at) {
  const Reading& reading = process.reading(at);
  const bool may_be_own_io = !reading.outline.loop && !reading.far_end &&
                             is_one_of(reading.cause, Cause::Network, Cause::Disk) &&
                             !reading.signs.has(sign::kJobWord) && process.track(at).progress == Progress::Moving;
  return process.stage(at).role == Role::EventLoop && reading.primitive != Primitive::Compute && !may_be_own_io;
}

/// A lone thread on a bare semaphore is as likely to wait for a signal that is rarely given.
bool wants_from_pool(const Process& process, const Link& link) {
  const Reading& reading = process.reading(link.first());
  return link.kind == Awaited::Resource && (reading.in_library_wait || reading.hints.has(Hint::Borrow) ||
                                            reading.submission || process.serves(link.first()));
}

HeldUp count_held_up(const Process& process, const Waits& waits, const Moment& moment) {
  HeldUp held;
  for (const auto id : moment.links) {
    const Link& link = waits.graphs[moment.dump].links[id];
    const std::size_t in_line = is_line(process, link) ? 1 : 0;
    for (const auto thread : link.waiters) {
      const Sighting at{moment.dump, thread};
      if (process.track(at).harmless != nullptr || process.reading(at).at_rest() || is_leaked(process, link, at))
        continue;
      auto& of_stage = held.by_stage[process.track(at).stage];
      held.in_line += in_line;
      of_stage.in_line += in_line;
      ++of_stage.involved;
      held.has_full_queue = held.has_full_queue || link.kind == Awaited::Space;
      held.has_blocked_loop = held.has_blocked_loop || (process.serves(at) && process.stage(at).role != Role::Request);
    }
  }
  for (const auto thread : moment.culprits) {
    const Sighting at{moment.dump, thread};
    if (waits.occupation(at) != Occupation::Working) continue;
    if (moment.links.empty() || held.by_stage.contains(process.track(at).stage))
      ++held.by_stage[process.track(at).stage].involved;
    held.has_blocked_loop = held.has_blocked_loop || (moment.links.empty() && blocks_its_loop(process, at));
  }
  return held;
}

}  // namespace

bool is_leaked(const Process& process, const Link& link, Sighting waiter) {
  return process.stage(waiter).piles_up && process.reading(waiter).is_on_channel && link.kind != Awaited::Resource &&
         (link.releasers.empty() || link.confidence() != Confidence::High);
}

const Sign* backlog_in(const Process& process, const Waits& waits, const Root& root, const Moment& moment) {
  const HeldUp held = count_held_up(process, waits, moment);
  // Behind a holder that computes, a few threads turn up by chance.
  const bool blocks = !is_one_of(root.cause, Cause::Cpu, Cause::Unknown);
  const Sign* heaviest = nullptr;
  const auto consider = [&](const Sign& sign, bool holds) {
    if (holds && (heaviest == nullptr || sign.weight > heaviest->weight)) heaviest = &sign;
  };
  consider(sign::kFullQueue, held.has_full_queue);
  consider(sign::kCrowd, held.in_line >= kCrowdSize);
  consider(sign::kBlockedLoop, blocks && held.has_blocked_loop);
  consider(sign::kLine, blocks && held.in_line >= kLineLength);
  consider(sign::kEmptyPool, root.cause == Cause::Leak && held.in_line > 0 &&
                                 root.moments.size() == process.dump_count() && process.dump_count() > 1 &&
                                 wants_from_pool(process, waits.graphs[moment.dump].links[moment.links.front()]));
  for (const auto& [id, count] : held.by_stage) {
    const Stage& stage = process.stages()[id];
    const Load load = process.load(id, moment.dump);
    // Two threads with long tasks are both busy often enough by chance.
    const bool is_full = !stage.is_unbounded && fills(load.busy, load.size()) && count.involved * 2 > load.busy &&
                         load.size() * process.dump_count() >= kCrowdSize;
    consider(sign::kPileUp, stage.is_unbounded && stage.serves() && moment.links.empty() &&
                                count.involved >= kCrowdSize && fills(count.involved, load.size()));
    consider(sign::kHalfTheStage, count.in_line > 1 && count.in_line * 2 >= load.size());
    consider(sign::kRequestBehindCall, blocks && count.in_line > 0 && stage.serves() && process.dump_count() == 1);
    consider(sign::kFullRequestPool, is_full && stage.role == Role::Request);
    consider(sign::kFullPool, is_full && stage.role == Role::None && (blocks || moment.links.empty()) &&
                                  load.spare == 0 && load.busy >= kLineLength);
    consider(sign::kMostOfThePool, stage.role == Role::Request && moment.links.empty() &&
                                       count.involved * (blocks ? 1 : process.dump_count() - 1) >= kCrowdSize &&
                                       count.involved * 2 > load.size());
  }
  return heaviest;
}

}  // namespace dumpdiag::diagnose
