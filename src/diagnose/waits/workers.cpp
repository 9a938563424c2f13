#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "diagnose/waits/kinship.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// The waiters of one queue may come by many ways. These many stand for them all.
constexpr std::size_t kReadingsTried = 4;

class WorkerSearch {
 public:
  WorkerSearch(const Suspects& suspects, const Wait& wait)
      : suspects_(suspects),
        process_(suspects.process),
        wait_(wait),
        example_(wait.reading()),
        waiting_(std::span(wait.readings).first(std::min(wait.readings.size(), kReadingsTried))),
        is_queue_(wait.awaited == Awaited::Space || wait.awaited == Awaited::Resource) {
    if (!process_.is_go() || is_queue_) return;
    for (const Sighting at : wait.waiters) waiter_numbers_.insert(goroutine_number(process_.thread(at)));
  }

  std::vector<Rival> run() const {
    std::map<std::uint32_t, std::pair<Rival, Kinship>> by_group;
    for (const Suspect* each : suspects_.shortlist(wait_)) {
      const Suspect& suspect = *each;
      const Kinship tie = tie_of(suspect);
      // A thread that may be idle is not made a victim by being in the same program as one that works.
      if (tie.degree == nullptr || (!wait_.is_in_job && tie.score() < sign::kNestedClass.weight)) continue;
      for (const Sighting at : during(wait_, suspect.sightings)) {
        // A full queue's consumer is never idle.
        if (is_queue_ && !is_never_idle(at)) continue;
        auto& [rival, closest] = by_group[suspect.group];
        rival.threads.push_back(at);
        if (rival.typical == nullptr ||
            std::pair(suspect.reading->in_job(), tie.score()) > std::pair(rival.typical->in_job(), closest.score()))
          std::tie(rival.typical, closest) = std::pair(suspect.reading, tie);
      }
    }
    std::vector<Rival> rivals;
    for (auto& [group, entry] : by_group) {
      auto& [rival, closest] = entry;
      // Beside siblings at work, those that may be resting are.
      if (rival.typical->in_job())
        std::erase_if(rival.threads, [&](Sighting at) { return !process_.reading(at).in_job(); });
      std::ranges::sort(rival.threads);
      rival.signs.add(*closest.degree);
      rival.signs.add(sign::kBehindLibrary, closest.is_behind_library);
      weigh(rival, group);
      if (is_queue_ || example_.hints.has(Hint::Room)) rival.turns_out_to_be = Awaited::Space;
      rivals.push_back(std::move(rival));
    }
    return rivals;
  }

 private:
  bool is_never_idle(Sighting at) const {
    return std::ranges::none_of(process_.track(at).sightings, [&](Sighting other) {
      return process_.reading(other).at_rest() && std::ranges::binary_search(wait_.dumps, other.dump);
    });
  }

  bool is_waiters_group(const Suspect& suspect) const {
    return std::ranges::any_of(in_dump(process_.groups()[suspect.group].sightings, wait_.example.dump),
                               [&](Sighting at) { return std::ranges::binary_search(wait_.waiters, at); });
  }

  bool has_sibling_in(Awaited awaited, std::uint32_t group) const {
    return suspects_.awaited_by_group[group].has(awaited);
  }

  bool is_called_into(const Reading& suspect) const {
    return std::ranges::any_of(waiting_,
                               [&](const Reading* waiter) { return calls_into(suspects_, *waiter, suspect); });
  }

  /// Whether it wants a lock that one of the waiters keeps, with no time-out, while it waits.
  bool is_locked_out(Sighting at) const {
    const auto owner = suspects_.owner_for(at);
    return owner && std::ranges::binary_search(wait_.waiters, Sighting{at.dump, *owner}) &&
           process_.track({at.dump, *owner}).progress != Progress::Moving &&
           !process_.reading({at.dump, *owner}).is_timed;
  }

  bool may_serve(const Suspect& suspect) const {
    const Reading& reading = *suspect.reading;
    const Sighting first = suspect.sightings.front();
    if (reading.in(Context::Request) || (!reading.in_job() && (!wait_.is_in_job || process_.serves(first))))
      return false;
    // A thread in its own loop's sleep or read may be slow at its job, but one in its own loop's wait has none.
    if (reading.signs.score() < 0 && (reading.waits() || (!is_queue_ && !example_.awaits_result()))) return false;
    // A stage that is blocked too may come before the waiters as well as after them.
    if (is_queue_) {
      const bool produces_too = reading.awaited == wait_.awaited || is_waiters_group(suspect) || is_locked_out(first) ||
                                has_sibling_in(Awaited::Space, suspect.group);
      // Where all of a pipeline's threads start alike, the one that is stuck in a call of its own is no producer.
      const bool is_stuck_elsewhere =
          reading.in_job() && !reading.waits() && process_.stays_throughout(process_.track(first));
      return !produces_too || is_stuck_elsewhere || is_called_into(reading);
    }
    const bool is_sibling = process_.track(first).stage == process_.track(wait_.example).stage;
    // A thread that waits for a result too may be the waiters' client rather than their server.
    if (reading.awaits_result()) {
      const bool is_source = example_.in(Context::Request) || !example_.in(Context::Task);
      return !is_sibling && reading.in(Context::Task) && (is_source || is_called_into(reading));
    }
    // So may one that is in line behind them, unless it is a task or the other side of a hand-over.
    if (is_locked_out(first))
      return !is_sibling && (example_.awaits_result() ? reading.in(Context::Task) : shares_class(reading));
    // A blocked producer is upstream of the waiters far more often than it owes them a signal.
    if (reading.awaited == Awaited::Space && !example_.awaits_result()) return false;
    // The waiters' siblings run the same code, which says nothing about who ends their wait.
    return !is_sibling || (reading.in_job() &&
                           (!is_waiters_group(suspect) || (example_.awaits_result() && example_.in(Context::Task))));
  }

  bool shares_class(const Reading& other) const {
    const auto mine = process_.function(example_, example_.outline.site());
    const auto theirs = process_.function(other, other.outline.site());
    return mine != theirs && model::class_or_prefix_of(mine) == model::class_or_prefix_of(theirs);
  }

  /// A client library's I/O thread that is in a callback in every dump.
  bool reads_replies(const Suspect& suspect) const {
    const Reading& reader = *suspect.reading;
    if (!reader.outline.loop || reader.outline.application.empty() || reader.cause == Cause::Cpu) return false;
    const Track& track = process_.track(suspect.sightings.front());
    // One that awaits replies itself and still moves is getting them from another loop.
    const bool gets_replies =
        reader.awaited == Awaited::Reply && track.progress == Progress::Moving && !reader.is_timed;
    const bool is_theirs = (!example_.label.empty() && reader.outline.called_back_by == example_.label) ||
                           model::in_same_library(process_.function(reader, reader.outline.loop),
                                                  process_.function(example_, example_.call));
    return is_theirs && !gets_replies && track.sightings.size() == process_.dump_count() &&
           is_never_idle(suspect.sightings.front());
  }

  /// A thread that does nothing but start others and join them, as on the way to an exit, is as old as they are.
  bool was_started_by_waiter(const Suspect& suspect) const {
    constexpr double kTogetherSeconds = 0.05;
    const auto theirs = in_dump(suspect.sightings, wait_.example.dump);
    const auto age = process_.thread(wait_.example).age_s;
    return !theirs.empty() && age &&
           std::abs(process_.thread(theirs.front()).age_s.value_or(-1) - *age) < kTogetherSeconds;
  }

  /// Before Go 1.21 a dump names only the function that started a goroutine.
  bool is_child(const Suspect& suspect) const {
    const model::Thread& child = process_.thread(suspect.sightings.front());
    if (!child.created_by || !wait_.is_in_job || suspect.reading->signs.score() < 0) return false;
    if (child.parent != 0) return waiter_numbers_.contains(child.parent);
    return process_.symbols().frame(*child.created_by).function ==
           process_.function_id(example_, example_.outline.site());
  }

  /// A gateway calls the server that it is part of. The client's stub and the handler then have the call's name.
  bool serves_the_call(const Reading& server) const {
    if (!server.in(Context::Request) || server.far_end == example_.far_end || example_.outline.application.empty())
      return false;
    const auto has = [&](auto test) {
      return std::ranges::any_of(server.outline.own,
                                 [&](std::uint32_t at) { return test(process_.function(server, at)); });
    };
    const auto stub = process_.function(example_, example_.outline.site());
    const auto client = process_.function(example_, example_.call);
    return has([&](auto function) { return model::package_of(function) == model::package_of(stub); }) &&
           has([&](auto function) {
             return function != stub && model::method_of(function) == model::method_of(stub);
           }) &&
           has([&](auto function) { return model::package_of(function) == model::package_of(client); }) &&
           !process_.has_function(server, process_.function_id(example_, example_.outline.entry));
  }

  Kinship tie_of(const Suspect& suspect) const {
    if (wait_.awaited == Awaited::Reply)
      return {reads_replies(suspect)              ? &sign::kInCallback
              : serves_the_call(*suspect.reading) ? &sign::kServesTheCall
                                                  : nullptr};
    if (!is_queue_ && is_child(suspect)) return {&sign::kChildOfWaiter};
    if (suspect.reading->outline.own.empty() || !may_serve(suspect)) return {};
    if (example_.outline.own.empty() && example_.in(Context::Job))
      return {was_started_by_waiter(suspect) ? &sign::kStartedByWaiter : &sign::kSameProgram};
    if (wait_.awaited != Awaited::Space && is_locked_out(suspect.sightings.front()) && shares_class(*suspect.reading))
      return {&sign::kSameClass};
    Kinship closest;
    for (const Reading* waiter : waiting_) {
      if (const Kinship each = kinship(suspects_, *waiter, *suspect.reading); each.score() > closest.score())
        closest = each;
    }
    return closest;
  }

  /// The stages of one pipeline are started together, and named alike.
  bool is_neighbour(Sighting at) const {
    constexpr long kStartedTogether = 12;
    const auto mine = number_of(process_.thread(wait_.example));
    const auto theirs = number_of(process_.thread(at));
    return mine && theirs && std::abs(*mine - *theirs) <= kStartedTogether;
  }

  void weigh_step(Rival& rival) const {
    Progress progress = Progress::Still;
    for (const Sighting at : rival.threads) progress = std::min(progress, process_.track(at).progress);
    const Reading& typical = *rival.typical;
    if (wait_.dumps.size() < 2) return;
    if (wait_.flow == Progress::Moving) {
      // A thread that sleeps in its entry function stands still whatever the queue does.
      rival.signs.add(progress == Progress::Still ? sign::kOutOfStep : sign::kInStep,
                      progress != Progress::Unchanged || is_queue_);
    } else if (progress != Progress::Moving) {
      rival.signs.add(sign::kInStep, typical.in_job() && typical.cause != Cause::Cpu);
    } else {
      // One long task uses CPU time all the while that its clients stand still.
      rival.signs.add(sign::kOutOfStep, wait_.flow == Progress::Still && (is_queue_ || typical.cause != Cause::Cpu));
    }
  }

  void weigh(Rival& rival, std::uint32_t group) const {
    const std::uint32_t stage = process_.groups()[group].stage;
    const Reading& typical = *rival.typical;
    Signs& signs = rival.signs;
    if (signs.has(sign::kInCallback)) return;
    std::size_t present = 0;
    std::size_t dumps = 0;
    bool has_spare = process_.stages()[stage].is_unbounded;
    for (const auto dump : wait_.dumps) {
      const bool is_there = !in_dump(rival.threads, dump).empty();
      present += is_there ? 1 : 0;
      dumps += is_there || process_.dump(dump).complete != false ? 1 : 0;
      // A pool of one is full whenever it does anything.
      has_spare = has_spare || process_.load(stage, dump).spare > 0 || process_.load(stage, dump).size() == 1;
    }
    signs.add(sign::kAtWork, typical.in_job());
    signs.add(sign::kMayBeResting, typical.signs.score() < (typical.waits() ? 1 : 0));
    signs.add(sign::kTimedJob, typical.in(Context::Scheduled));
    signs.add(sign::kAlwaysThere, typical.in_job() && present == dumps && dumps > 1);
    signs.add(sign::kOftenAway, present * 2 <= dumps);
    signs.add(sign::kLockedOut, !is_queue_ && is_locked_out(rival.threads.front()));
    signs.add(sign::kNeighbour, is_neighbour(rival.threads.front()));
    weigh_step(rival);
    if (is_queue_) {
      signs.add(sign::kSiblingsTake, has_sibling_in(Awaited::Item, group));
    } else {
      signs.add(sign::kNoSpareThread, !has_spare && typical.in_job());
      signs.add(sign::kSameKindOfFuture, std::ranges::count(typical.uses, example_.resource) > 0);
    }
  }

  const Suspects& suspects_;
  const Process& process_;
  const Wait& wait_;
  const Reading& example_;
  std::span<const Reading* const> waiting_;
  bool is_queue_;
  std::unordered_set<std::uint64_t> waiter_numbers_;
};

}  // namespace

void add_workers(const Suspects& suspects, Wait& wait) {
  // A semaphore in a method that hands work over counts a queue's free places.
  const bool is_held = is_one_of(wait.awaited, Awaited::Lock, Awaited::Load, Awaited::ClassInit) ||
                       (wait.awaited == Awaited::Resource && !wait.reading().hints.has(Hint::Put));
  if (!is_held) std::ranges::move(WorkerSearch(suspects, wait).run(), std::back_inserter(wait.rivals));
}

}  // namespace dumpdiag::diagnose
