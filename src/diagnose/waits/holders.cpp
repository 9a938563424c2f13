#include <algorithm>

#include "diagnose/waits/kinship.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Further out than this, the frames that two threads share are those that all of a server's threads do.
constexpr std::size_t kFramesTried = 8;

/// A call that the waiters are in, and which a holder has returned from.
struct Call {
  const model::Frame* frame = nullptr;
  model::TextId callee = 0;
  std::size_t distance = 0;  ///< 0 where they ask, 1 in its caller, and so on
};

/// What ties a suspect to the thing that is waited for. Suspects with the same tie and key are one rival.
struct Tie {
  const Sign* sign = nullptr;
  std::size_t key = 0;
};

class HolderSearch {
 public:
  HolderSearch(const Suspects& suspects, const Wait& wait)
      : suspects_(suspects),
        process_(suspects.process),
        wait_(wait),
        example_(wait.reading()),
        is_lock_(wait.awaited == Awaited::Lock),
        is_plain_(is_lock_ || (wait.awaited == Awaited::Resource && wait.is_in_job)),
        acquirer_(process_.function(example_, example_.acquirer)) {
    for (const Reading* waiter : wait.readings) add_calls(*waiter);
  }

  std::vector<Rival> run() const {
    std::map<std::pair<std::string_view, std::size_t>, Rival> found;
    for (const Suspect& suspect : suspects_.all) {
      const Tie tie = is_waiter(suspect) ? tie_of_waiter(*suspect.reading) : tie_of(suspect);
      const auto threads = tie.sign == nullptr ? std::vector<Sighting>() : during(wait_, suspect.sightings);
      if (threads.empty()) continue;
      Rival& rival = found[{tie.sign->name, tie.key}];
      if (rival.threads.empty()) rival.signs.add(*tie.sign);
      if (rival.typical == nullptr || suspect.reading->in_job()) rival.typical = suspect.reading;
      rival.threads.insert(rival.threads.end(), threads.begin(), threads.end());
    }
    std::vector<Rival> rivals;
    for (auto& [key, rival] : found) {
      weigh(rival);
      if (!rival.threads.empty()) rivals.push_back(std::move(rival));
    }
    return rivals;
  }

 private:
  /// Of several waiters' calls in one function, the earliest counts.
  void add_calls(const Reading& waiter) {
    if (!waiter.acquirer || waiter.outline.own.empty()) return;
    std::size_t distance = 0;
    const auto add = [&](std::uint32_t at) {
      const Call call{&process_.frame(waiter, at), at == 0 ? 0 : process_.function_id(waiter, at - 1), distance++};
      // Siblings that are further on in the worker's own loop have a job, not something that the waiters want.
      if (!is_plain_ && wait_.awaited != Awaited::Space && !waiter.in(Context::Request) &&
          at >= waiter.outline.job().back())
        return;
      const auto order = [](const Call& each) {
        return std::tuple(each.distance, each.frame->line, each.frame->address);
      };
      Call& known = calls_.try_emplace(call.frame->function, call).first->second;
      if (order(call) < order(known)) known = call;
    };
    add(*waiter.acquirer);
    // Past a library that hands the resource over, its borrower is no helper that returns with it.
    if (waiter.acquirer == waiter.outline.code().front() && waiter.acquirer != waiter.outline.own.front()) ++distance;
    for (const auto at : waiter.outline.job()) {
      if (at > waiter.acquirer && distance < kFramesTried) add(at);
    }
  }

  /// The nearest of the waiters' calls that the suspect has got past.
  const Call* call_passed(const Reading& suspect) const {
    const Call* nearest = nullptr;
    for (const auto at : suspect.outline.own) {
      const model::Frame& frame = process_.frame(suspect, at);
      const auto known = calls_.find(frame.function);
      if (known == calls_.end() || (nearest != nullptr && nearest->distance <= known->second.distance)) continue;
      const model::Frame& asked = *known->second.frame;
      const bool calls_other = at > 0 && process_.function_id(suspect, at - 1) != known->second.callee;
      const bool calls_later = frame.line == 0 && asked.address != 0 && frame.address > asked.address;
      // A debugger may give the line of a function that was inlined here, which is in another file.
      const bool is_past = frame.file != asked.file   ? calls_other
                           : frame.line == asked.line ? calls_other || calls_later
                                                      : frame.line > asked.line;
      // Without lines, nothing says which of two different waits in one function comes first.
      const bool is_unordered =
          frame.line == 0 && at == suspect.acquirer && suspect.waits() && suspect.awaited != wait_.awaited;
      if (is_past && !is_unordered) nearest = &known->second;
    }
    return nearest;
  }

  bool uses_it(const Reading& suspect) const {
    if (std::ranges::count(suspect.uses, example_.resource) == 0 || !suspect.in_job() || !is_plain_) return false;
    // A stranger's connection that bypasses the pool's wrappers is a connection of its own.
    const auto pool = process_.function(example_, example_.call);
    const auto borrower = process_.function(example_, example_.outline.site());
    return std::ranges::any_of(suspect.outline.own, [&](std::uint32_t at) {
      const auto function = process_.function(suspect, at);
      return model::in_same_library(function, pool) || model::shared_packages(function, borrower) > 0;
    });
  }

  /// Whether it is in a method of the class where the waiters ask, further out than `from`, other than theirs.
  bool is_in_class(const Reading& suspect, std::optional<std::uint32_t> from, bool may_be_theirs) const {
    if (acquirer_.empty() || example_.in_library_wait) return false;
    const auto is_other_method = [&](std::uint32_t at) {
      return at > from &&
             model::class_or_prefix_of(process_.function(suspect, at)) == model::class_or_prefix_of(acquirer_) &&
             (may_be_theirs || !process_.has_function(example_, process_.function_id(suspect, at)));
    };
    return std::ranges::any_of(suspect.outline.own, is_other_method) &&
           !suspects_.is_common(model::class_or_prefix_of(acquirer_));
  }

  /// The first thread to miss loads a value from inside the cache, and the later ones wait for it in the same cache.
  bool loads_it(const Reading& suspect) const {
    const auto cache = model::outer_class_of(process_.function(example_, example_.call));
    return suspect.awaited != Awaited::Load && std::ranges::any_of(suspect.outline.own, [&](std::uint32_t at) {
             return model::outer_class_of(process_.function(suspect, at)) == cache;
           });
  }

  Tie tie_to_class(const Suspect& suspect) const {
    const auto class_wanted = [&](Sighting at) {
      const auto& blocker = process_.thread(at).blocker;
      return blocker ? process_.symbols().text(blocker->lock.type) : "";
    };
    const std::string_view name = class_wanted(wait_.example);
    const auto initialises = [&](model::FrameId frame) {
      const auto function = process_.symbols().function(frame);
      return model::method_of(function) == "<clinit>" && (name.empty() || model::class_or_prefix_of(function) == name);
    };
    if (std::ranges::any_of(process_.symbols().stack(suspect.reading->stack), initialises))
      return {&sign::kInitialises};
    // A subclass is claimed before its superclass is initialised, so its thread shows no initialiser of its own yet.
    const bool wants_other = suspect.reading->awaited == Awaited::ClassInit &&
                             (name.empty() || class_wanted(suspect.sightings.front()) != name);
    return wants_other && suspect.sightings.size() <= wait_.dumps.size()
               ? Tie{&sign::kClaimedTheClass, suspect.reading->stack}
               : Tie{};
  }

  /// Where nobody shows a sign of having it.
  Tie tie_by_time(const Suspect& suspect) const {
    const Reading& reading = *suspect.reading;
    const Track& track = process_.track(suspect.sightings.front());
    // A thread that waits for a result is far more likely to be the waiters' client.
    if (!reading.in_job() || reading.awaited == wait_.awaited || reading.awaits_result() ||
        wait_.flow == Progress::Moving)
      return {};
    const auto is_busy = [&](Sighting at) {
      return process_.reading(at).in_job() && process_.reading(at).awaited != wait_.awaited;
    };
    if (example_.resource == kOwnLock && track.stage == process_.track(wait_.example).stage &&
        track.sightings.size() == process_.dump_count() && std::ranges::all_of(track.sightings, is_busy))
      return {&sign::kBusySession};
    // A lock of a kind is shared, and its holders are never listed. Otherwise a dump that lists owners has the last
    // word.
    const model::Dump& dump = process_.dump(wait_.example.dump);
    const bool is_monitor = process_.thread(wait_.example).state == model::State::Blocked;
    const bool would_be_listed =
        is_lock_ && example_.resource.empty() && (is_monitor ? dump.lists_monitors : dump.lists_synchronizers);
    // A hand-written lock is a bare condition, known by a line of threads that wait there without a time-out.
    const bool may_be_lock = is_lock_ || (wait_.awaited == Awaited::Condition && !example_.is_timed &&
                                          wait_.waiters.size() > wait_.dumps.size());
    // One thread can keep a lock, but it takes several to empty a pool.
    const bool are_enough = may_be_lock || (is_plain_ && suspect.sightings.size() > wait_.dumps.size());
    const bool fits = are_enough && !would_be_listed && reading.cause != Cause::Cpu && process_.stays_throughout(track);
    return fits && kinship(suspects_, example_, reading).degree != nullptr ? Tie{&sign::kStuckAsLong, suspect.group}
                                                                           : Tie{};
  }

  bool is_waiter(const Suspect& suspect) const {
    return std::ranges::binary_search(wait_.waiters, suspect.sightings.front());
  }

  /// A channel is also Go's semaphore, and then those that have sent are at work further on.
  static Tie tie_to_channel(const Reading& reading, const Call* passed) {
    const bool has_sent = passed != nullptr && passed->distance == 0 && reading.awaited != Awaited::Space;
    return {has_sent && reading.signs.score() >= 0 ? &sign::kPastTheCall : nullptr};
  }

  Tie tie_of(const Suspect& suspect) const {
    const Reading& reading = *suspect.reading;
    if (wait_.awaited == Awaited::ClassInit) return tie_to_class(suspect);
    if (wait_.awaited == Awaited::Load) return {loads_it(reading) ? &sign::kLoadsIt : nullptr};
    // Two threads that may both be idle do not make a queue, and one in its own loop's wait holds nothing.
    if (!reading.in_job() && (!wait_.is_in_job || (reading.waits() && reading.signs.score() < 0))) return {};
    if (uses_it(reading)) return {&sign::kUsesIt};
    const Call* passed = call_passed(reading);
    if (wait_.awaited == Awaited::Space) return tie_to_channel(reading, passed);
    // A thread that asks for a lock elsewhere may want this very one, unless addresses say otherwise.
    const bool only_asks =
        reading.awaited == wait_.awaited && (!is_lock_ || object_of(process_.thread(wait_.example)) == 0);
    if (passed != nullptr && passed->distance == 0 && (is_plain_ || !only_asks)) return {&sign::kPastTheCall};
    const auto call = calls_.find(process_.function_id(example_, example_.acquirer));
    if (!is_plain_ && !only_asks && reading.in_job() && call != calls_.end() &&
        process_.has_function(reading, call->first))
      return {&sign::kInSameMethod};
    if (example_.awaits_result()) return {};
    if (is_plain_ && is_in_class(reading, only_asks ? reading.acquirer : std::nullopt, false))
      return {is_lock_ ? &sign::kInGuardedClass : &sign::kInLendingClass};
    const Tie by_time = wait_.awaited == Awaited::Reply ? Tie{} : tie_by_time(suspect);
    // Sessions of one server have always come the same way.
    if (passed == nullptr || only_asks || !reading.in_job() || by_time.sign == &sign::kBusySession) return by_time;
    return {passed->distance == 1 ? &sign::kPastInCaller : &sign::kFurtherOn, passed->frame->function};
  }

  Tie tie_of_waiter(const Reading& waiter) const {
    if (!is_plain_) return {};
    const Call* passed = call_passed(waiter);
    // Inside a transaction it may be the first request, made late; but not if others make theirs on the way in.
    const auto is_outside = [](const Reading* other) { return !other->in(Context::Holding); };
    const bool is_in_holder =
        waiter.in(Context::Holding) && uses_it(waiter) && std::ranges::any_of(wait_.readings, is_outside);
    if (!is_lock_ && ((passed != nullptr && passed->distance == 0) || is_in_holder || waiter.in(Context::Nested)))
      return {&sign::kHoldsOneAlready};
    // A read lock cannot be upgraded, and some locks are not re-entrant.
    if (!is_lock_ || waiter.resource.empty() || waiter.resource == kOwnLock || wait_.flow == Progress::Moving)
      return {};
    if (passed != nullptr && passed->distance == 0 &&
        passed->frame->function != process_.function_id(waiter, waiter.acquirer))
      return {&sign::kAlreadyInside, waiter.stack};
    return is_in_class(waiter, waiter.acquirer, true) ? Tie{&sign::kAlreadyInside, waiter.stack} : Tie{};
  }

  bool reenters_its_object(Sighting at) const {
    const auto& objects = process_.thread(at).objects;
    const auto asking = std::ranges::find(objects, process_.reading(at).acquirer, &model::FrameObject::frame);
    return asking != objects.end() &&
           std::ranges::count(asking + 1, objects.end(), asking->address, &model::FrameObject::address) > 0;
  }

  /// An exhausted pool has as many holders as places, dump after dump. Threads that merely run the same code come and
  /// go.
  void weigh(Rival& rival) const {
    // The method that locks may also be where threads wait for input.
    if (rival.typical->in_job() && is_lock_)
      std::erase_if(rival.threads, [&](Sighting at) { return !process_.reading(at).in_job(); });
    std::ranges::sort(rival.threads);
    const Sign& tie = *rival.signs.all().front();
    std::vector<std::size_t> counts;
    for (const auto dump : wait_.dumps) {
      const std::size_t count = in_dump(rival.threads, dump).size();
      if (count > 0 || process_.dump(dump).complete != false) counts.push_back(count);
    }
    const auto [least, most] = std::ranges::minmax(counts);
    if (&tie == &sign::kAlreadyInside) {
      if (most > 1) rival.threads.clear();
      return rival.signs.add(sign::kSameObject, most == 1 && reenters_its_object(rival.threads.front()));
    }
    const bool is_weak = tie.weight < sign::kInGuardedClass.weight && &tie != &sign::kStuckAsLong;
    const bool is_often_away = std::ranges::count(counts, 0) * 2 > std::ssize(counts);
    rival.signs.add(sign::kAlwaysThere, least > 0 && counts.size() > 1);
    rival.signs.add(sign::kOftenAway, is_often_away && !is_lock_);
    rival.signs.add(sign::kSameNumber, least == most && tie.basis != Basis::Series);
    rival.signs.add(sign::kNumberVaries, least != most && !is_plain_ && tie.basis <= Basis::Names);
    rival.signs.add(sign::kTooMany, (is_weak || !is_plain_) && tie.basis <= Basis::Names &&
                                        rival.threads.size() >= wait_.waiters.size() && most > 1);
    rival.signs.add(sign::kMayBeResting, !rival.typical->in_job());
    if (is_one_of(wait_.awaited, Awaited::Condition, Awaited::Item, Awaited::Space))
      rival.turns_out_to_be = Awaited::Resource;
    if (example_.awaits_result()) rival.turns_out_to_be = Awaited::Load;
  }

  const Suspects& suspects_;
  const Process& process_;
  const Wait& wait_;
  const Reading& example_;
  bool is_lock_;
  bool is_plain_;  ///< it is known to be a wait for something that others hold
  std::string_view acquirer_;
  std::unordered_map<model::TextId, Call> calls_;  ///< by function
};

}  // namespace

void add_holders(const Suspects& suspects, Wait& wait) {
  if (wait.awaited == Awaited::Reply || (wait.awaited == Awaited::Space && !wait.reading().is_on_channel)) return;
  std::ranges::move(HolderSearch(suspects, wait).run(), std::back_inserter(wait.rivals));
}

}  // namespace dumpdiag::diagnose
