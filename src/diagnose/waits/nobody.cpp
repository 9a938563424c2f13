#include <algorithm>

#include "diagnose/waits/rivals.hpp"

namespace dumpdiag::diagnose {
namespace {

const ThreadGroup& group_of(const Process& process, const Wait& wait) {
  return process.groups()[process.group_id(wait.example)];
}

/// Workers that share a socket or a channel lock it while they wait for work, so in each dump exactly one of them is at
/// rest inside the method where the others wait.
bool takes_turns(const Process& process, const Wait& wait) {
  const auto acquirer = process.function_id(wait.reading(), wait.reading().acquirer);
  const auto rests_inside = [&](Sighting at) {
    return process.reading(at).at_rest() && process.has_function(process.reading(at), acquirer);
  };
  const auto has_one = [&](std::uint32_t dump) {
    return std::ranges::count_if(in_dump(group_of(process, wait).sightings, dump), rests_inside) == 1;
  };
  return wait.awaited == Awaited::Lock && std::ranges::count_if(wait.dumps, has_one) * 2 > std::ssize(wait.dumps);
}

/// A handler that keeps a connection open has goroutines of its own read it, and only waits for those to end.
bool children_rest(const Process& process, const Wait& wait) {
  const Reading& waiter = wait.reading();
  if (!process.is_go() || !is_one_of(wait.awaited, Awaited::Condition, Awaited::Signal)) return false;
  const auto site = process.function_id(waiter, waiter.outline.site());
  std::size_t resting = 0;
  for (std::uint32_t thread = 0; thread < process.thread_count(wait.example.dump); ++thread) {
    const Sighting at{wait.example.dump, thread};
    const auto& creator = process.thread(at).created_by;
    const bool rests = process.reading(at).primitive == Primitive::SocketRead && process.reading(at).signs.score() < 0;
    resting += rests && creator && process.symbols().frame(*creator).function == site ? 1 : 0;
  }
  return resting >= in_dump(wait.waiters, wait.example.dump).size();
}

Rival idle_rival(const Process& process, const Wait& wait) {
  Rival rival{.kind = Rival::Kind::Idle};
  rival.signs.add(sign::kMayRest, !wait.is_in_job);
  rival.signs.add(sign::kTakesTurns, takes_turns(process, wait));
  rival.signs.add(sign::kChildrenRest, children_rest(process, wait));
  return rival;
}

Rival outside_rival(const Process& process, const Wait& wait) {
  const Reading& reading = wait.reading();
  const bool sounds_remote =
      is_one_of(wait.awaited, Awaited::Condition, Awaited::Item) && wait.is_in_job && reading.hints.has(Hint::Remote);
  const bool is_file_lock = wait.awaited == Awaited::Lock && reading.far_end == Cause::Disk;
  Rival rival{.kind = Rival::Kind::Outside,
              .dead_end = sounds_remote  ? Cause::Network
                          : is_file_lock ? Cause::Disk
                                         : Cause::Unknown};
  rival.signs.add(sign::kUnseen);
  rival.signs.add(sign::kGetsThrough, wait.flow == Progress::Moving);
  rival.signs.add(sign::kCallsOut, wait.awaited == Awaited::Reply || is_file_lock);
  rival.signs.add(sign::kRemoteWords, sounds_remote);
  rival.signs.add(sign::kMayBeCutOff, std::ranges::all_of(wait.dumps, [&](std::uint32_t dump) {
                    return process.dump(dump).complete == false;
                  }));
  if (sounds_remote) rival.turns_out_to_be = Awaited::Reply;
  return rival;
}

/// A sibling of the waiters that reads from its client in every dump.
std::optional<Sighting> idle_session(const Process& process, const Wait& wait) {
  for (const auto thread : process.stage(wait.example).threads[wait.example.dump]) {
    const Sighting at{wait.example.dump, thread};
    const Reading& reading = process.reading(at);
    if (!reading.in_job() && reading.primitive == Primitive::SocketRead && process.stays_throughout(process.track(at)))
      return at;
  }
  return std::nullopt;
}

/// Whether it is known to have gone on for longer than a signal should take, with no time-out to end it.
bool has_lasted(const Process& process, const Wait& wait) {
  const Reading& reading = wait.reading();
  if (process.is_go() && reading.signs.has(sign::kShouldHaveEnded)) return true;
  return !reading.is_timed && (wait.dumps.size() > 1 || (process.dump_count() == 1 && wait.flow == Progress::Still));
}

/// What it would mean that nobody ends the wait, if that can be.
std::optional<std::pair<Cause, const Sign*>> loss_of(const Process& process, const Wait& wait) {
  const Reading& reading = wait.reading();
  switch (wait.awaited) {
    case Awaited::Space: return std::pair(Cause::MissingConsumer, &sign::kNoConsumer);
    case Awaited::Resource:
      // A semaphore in a method that hands work over counts a queue's free places.
      if (reading.hints.has(Hint::Put) && !reading.submission)
        return std::pair(Cause::MissingConsumer, &sign::kNoConsumer);
      return std::pair(Cause::Leak, &sign::kNoHolder);
    case Awaited::Lock:
      // A monitor is given up when its thread ends or leaves the block, so it cannot leak.
      if (reading.resource.empty() && !process.dump(0).is_native && reading.acquirer <= reading.call)
        return std::nullopt;
      // A transaction's locks outlast its statements, so their holder need not be running any.
      return std::pair(reading.awaits_transaction() ? Cause::IdleHolder : Cause::Leak, &sign::kNoHolder);
    case Awaited::Future:
    case Awaited::Signal:
    case Awaited::Condition:
      if (reading.may_send) return std::pair(Cause::MissingConsumer, &sign::kNoConsumer);
      if (!has_lasted(process, wait)) return std::nullopt;
      return std::pair(Cause::MissingSignal, &sign::kNoSignaller);
    default: return std::nullopt;
  }
}

}  // namespace

void add_nobody(const Suspects& suspects, Wait& wait) {
  const Process& process = suspects.process;
  wait.rivals.push_back(idle_rival(process, wait));
  wait.rivals.push_back(outside_rival(process, wait));
  const auto loss = loss_of(process, wait);
  const rules::Queue* queue = wait.reading().queue;
  if (!loss || wait.rivals.back().signs.has(sign::kMayBeCutOff) || (queue != nullptr && !queue->drained_by.empty()))
    return;
  Rival rival{.kind = Rival::Kind::Nobody, .dead_end = loss->first};
  if (rival.dead_end == Cause::IdleHolder) rival.witness = idle_session(process, wait);
  rival.signs.add(*loss->second);
  rival.signs.add(sign::kIdleSession, rival.witness.has_value());
  rival.signs.add(sign::kNobodyGetsThrough, wait.dumps.size() > 1
                                                ? wait.flow != Progress::Moving
                                                : process.dump_count() == 1 && wait.flow == Progress::Still);
  rival.signs.add(sign::kSomebodyReleases, wait.flow == Progress::Moving);
  wait.rivals.push_back(std::move(rival));
}

}  // namespace dumpdiag::diagnose
