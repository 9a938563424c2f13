#include <algorithm>
#include <cmath>
#include <set>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Without CPU times it takes this many dumps to set a stuck thread apart from a busy one.
constexpr std::size_t kDumpsWithoutCpu = 3;
/// A thread that never finishes gets this many times the CPU of the siblings that do.
constexpr double kRunawayLead = 3;
/// A thread that uses this much CPU time in each second, between waits, is through dozens of them in that second.
constexpr double kBriskMs = 5;

template <typename Test>
bool most_of(std::span<const Sighting> sightings, Test test) {
  return std::ranges::count_if(sightings, test) * 2 > std::ssize(sightings);
}

/// A lone thread that nobody is seen to hold up may have been parked there on purpose.
bool shows_contention(const Link& link) {
  return is_one_of(link.kind, Awaited::Lock, Awaited::ClassInit, Awaited::Resource) &&
         (link.is_proven() || !link.releasers.empty() || link.waiters.size() > 1);
}

class CourseReader {
 public:
  CourseReader(const Process& process, const Waits& waits, std::span<const std::uint32_t> moving, Root& root)
      : process_(process), waits_(waits), root_(root), signs_(root.signs), culprits_(culprits_of(root)) {
    std::set<std::uint32_t> own;
    for (const Sighting at : culprits_) own.insert(process.track_id(at));
    is_anything_moving_ = !std::ranges::all_of(moving, [&](std::uint32_t track) { return own.contains(track); });
    for (const Moment& moment : root.moments) {
      for (const auto id : moment.links) {
        for (const auto thread : waits.graphs[moment.dump].links[id].waiters) waiters_.push_back({moment.dump, thread});
      }
    }
  }

  void run() {
    const std::array of_pool{&sign::kFullPool, &sign::kFullRequestPool, &sign::kMostOfThePool, &sign::kPileUp};
    if (std::ranges::any_of(of_pool, [&](const Sign* each) { return signs_.has(*each); })) weigh_pool();
    if (!signs_.all().empty() && !signs_.has(sign::kFullQueue))
      signs_.add(sign::kShortWaits, most_of(waiters_, [&](Sighting at) { return is_brisk(at); }));
    const auto span = process_.seconds(0, process_.dump_count() - 1);
    const bool lasts = root_.moments.size() >= std::max<std::size_t>(witnesses(process_, root_), 2) &&
                       span.value_or(kOneBreathSeconds) >= kOneBreathSeconds;
    if (process_.dump_count() > 1 ? !lasts : !process_.shows_course()) return;
    // Work that is held up for a reason of its own, and work that waits for it.
    const Signs own = stuck_work();
    const Signs behind = stuck_waiters();
    const Signs& heavier = own.score() >= behind.score() ? own : behind;
    for (const Sign* sign : heavier.all()) signs_.add(*sign, !signs_.has(*sign));
  }

 private:
  bool stays(Sighting at) const { return process_.stays_throughout(process_.track(at)); }
  bool is_still(Sighting at) const { return stays(at) && process_.track(at).progress == Progress::Still; }
  bool is_background(Sighting at) const {
    return process_.reading(at).in(Context::Scheduled) || process_.stage(at).role == Role::Background;
  }
  bool is_the_process(Sighting at) const {
    return process_.reading(at).in(Context::Job) || process_.reading(at).in(Context::Main);
  }

  template <typename Test>
  bool has_thread(Test test) const {
    return std::ranges::any_of(
        process_.groups(), [&](const ThreadGroup& group) { return test(process_.reading(group.sightings.back())); });
  }

  bool listens() const {
    return has_thread(
        [](const Reading& reading) { return is_one_of(reading.primitive, Primitive::Accept, Primitive::Select); });
  }

  bool is_brisk(Sighting at) const {
    const Track& track = process_.track(at);
    const double seconds = process_.seconds(track.sightings.front().dump, track.sightings.back().dump).value_or(0);
    return seconds > 0 && track.cpu_ms > kBriskMs * seconds && !process_.reading(at).is_timed &&
           root_.cause != Cause::Cpu;
  }

  bool is_runaway() const {
    return most_of(culprits_, [&](Sighting at) { return process_.reading(at).hints.has(Hint::Runaway); });
  }

  /// A batch is told from an overloaded service by having an owner that waits for it, or no service around it.
  bool is_batch() const {
    const auto owns_it = [](const Reading& reading) { return reading.in(Context::Main) && reading.in_job(); };
    return has_thread(owns_it) || !listens() ||
           most_of(culprits_, [&](Sighting at) { return !waits_.graphs[at.dump].releases[at.thread].empty(); });
  }

  void weigh_pool() {
    const bool serves = !signs_.has(sign::kFullPool);
    const bool computes = root_.cause == Cause::Cpu;
    const bool is_one =
        root_.agreeing * 3 >= root_.sightings * 2 && (!computes || compute_in_one_operation(process_, culprits_));
    signs_.add(is_one ? sign::kOneOperation : sign::kChangingStacks);
    const bool progresses = most_of(culprits_, [&](Sighting at) {
      return process_.track(at).progress == Progress::Moving ||
             (process_.shows_course() && !process_.is_there_throughout(process_.track(at)));
    });
    const auto is_never_idle = [&](Sighting at) {
      return std::ranges::count_if(process_.track(at).sightings, [&](Sighting each) {
               return process_.reading(each).in_job();
             }) == process_.dump_count();
    };
    // A stack that computes always moves, so it is the rests between jobs that show progress there.
    signs_.add(sign::kMakesProgress,
               !signs_.has(sign::kFullRequestPool) && (computes ? !most_of(culprits_, is_never_idle) : progresses));
    if (serves) return;
    signs_.add(sign::kBackground, most_of(culprits_, [&](Sighting at) { return is_background(at); }));
    signs_.add(sign::kRunaway, computes && is_runaway());
    signs_.add(sign::kBatch, computes && !is_runaway() && is_batch());
  }

  /// Under load some thread is caught in the most common step every time. How often the stage's other threads are in
  /// that step, or how much they compute, says how likely that is.
  bool may_be_chance(const std::set<std::uint32_t>& stuck) const {
    // Counted goroutines have no identity, so a few on one stack may be other ones each time.
    if (process_.is_counted(culprits_.front().dump)) return stuck.size() < kCrowdSize;
    const Reading& example = process_.reading(culprits_.front());
    const auto step = process_.function_id(example, example.outline.site());
    double others = 0;
    double in_step = 0;
    double busiest_ms = 0;
    for (std::uint32_t dump = 0; dump < process_.dump_count(); ++dump) {
      for (const auto thread : process_.stage(culprits_.front()).threads[dump]) {
        const Sighting at{dump, thread};
        if (stuck.contains(process_.track_id(at))) continue;
        ++others;
        in_step += process_.reading(at).cause == example.cause && process_.reading(at).in_job() &&
                           process_.has_function(process_.reading(at), step)
                       ? 1
                       : 0;
        busiest_ms = std::max(busiest_ms, process_.track(at).cpu_ms.value_or(0));
      }
    }
    if (root_.cause == Cause::Cpu && process_.track(culprits_.front()).cpu_ms)
      return std::ranges::none_of(
          stuck, [&](std::uint32_t track) { return process_.tracks()[track].cpu_ms > busiest_ms * kRunawayLead; });
    const double dumps = process_.dump_count();
    const double share = in_step == 0 ? 0 : (in_step + dumps) / (others + dumps);
    return (others / dumps + static_cast<double>(stuck.size())) * std::pow(share, dumps) >
           kChance * static_cast<double>(stuck.size());
  }

  /// How the threads are known not to get anywhere, if they are.
  const Sign* sign_of_staying(std::span<const Sighting> threads) const {
    if (std::ranges::any_of(threads, [&](Sighting at) { return is_still(at); })) return &sign::kStandsStill;
    return !threads.empty() && root_.moments.size() >= kDumpsWithoutCpu ? &sign::kSameStack : nullptr;
  }

  /// The culprits that are at work in the root's operation throughout.
  std::vector<Sighting> lasting_culprits() const {
    std::vector<Sighting> lasting;
    for (const Sighting at : culprits_) {
      const bool is_lasting = is_one_of(root_.symptom, Symptom::Backlog, Symptom::Saturated)
                                  ? root_.cause != Cause::Cpu && stays(at)
                                  : stays(at) || root_.moments.size() == process_.track(at).sightings.size();
      if (is_lasting && waits_.link_of(at) == nullptr && process_.reading(at).in_job()) lasting.push_back(at);
    }
    return lasting;
  }

  Signs stuck_work() const {
    Signs signs;
    const bool computes = root_.cause == Cause::Cpu;
    const std::vector<Sighting> lasting = lasting_culprits();
    std::set<std::uint32_t> tracks;
    for (const Sighting at : lasting) tracks.insert(process_.track_id(at));
    // A whole pool is judged by what most of it does.
    if (lasting.empty() || (root_.symptom == Symptom::Saturated && lasting.size() * 2 <= culprits_.size()))
      return signs;
    const Sighting first = lasting.front();
    const Reading& reading = process_.reading(first);
    const bool is_critical = process_.stage(first).role == Role::Critical;
    const Sign* staying = stays(first) ? sign_of_staying(lasting) : nullptr;
    if (computes)
      staying = root_.moments.size() >= kDumpsWithoutCpu && compute_in_one_operation(process_, lasting)
                    ? &sign::kNeverFinishes
                    : nullptr;
    if (!stays(first) && crawls(process_, process_.track(first))) staying = &sign::kCrawls;
    // A thread that naps in a loop is polling; only CPU times can show that it is one long sleep.
    if (root_.cause == Cause::Sleep && staying != &sign::kStandsStill && !reading.in(Context::Job)) staying = nullptr;
    signs.add(sign::kCritical, is_critical && (!computes || staying != nullptr));
    if (staying == nullptr) return signs;
    const bool runs_away = computes && is_runaway();
    const bool is_brief = !computes && (reading.signs.has(sign::kNobodyRestsHere) || reading.cause == Cause::Database ||
                                        reading.primitive == Primitive::FileRead);
    // A busy event loop is always computing in its own library.
    const bool is_loops_own = computes && reading.outline.application.empty() && !reading.in(Context::Request);
    signs.add(*staying);
    signs.add(sign::kMayBeChance, staying->weight < sign::kStandsStill.weight && !runs_away &&
                                      (!is_critical || computes) && may_be_chance(tracks));
    signs.add(sign::kRunaway, runs_away);
    signs.add(sign::kRequestWaits, process_.serves(first) && !is_critical && !is_loops_own);
    signs.add(sign::kIsTheProcess, !process_.serves(first) && is_the_process(first) && !computes &&
                                       (root_.cause != Cause::Sleep || reading.in(Context::Job)));
    signs.add(sign::kManyStuck, !computes && tracks.size() >= kCrowdSize &&
                                    reading.signs.score() > sign::kJobWord.weight && !signs.has(sign::kRequestWaits));
    signs.add(sign::kShouldBeBrief, is_brief);
    signs.add(sign::kNothingMoves,
              !is_anything_moving_ && (is_brief || (reading.signs.has(sign::kInClient) && !reading.may_poll)));
    signs.add(sign::kBackground, is_background(first));
    return signs;
  }

  /// A request in a timed wait on a queue or a condition that leads nowhere is how a long poll looks.
  bool may_be_long_poll(Sighting at) const {
    const Link& link = *waits_.link_of(at);
    const Reading& reading = process_.reading(at);
    // Any channel may be a stream's, so there it takes a name that speaks of a job to rule that out.
    const bool is_in_job = reading.signs.has(sign::kJobWord) || reading.may_send || reading.hints.has(Hint::Call) ||
                           !reading.in(Context::Request);
    return (reading.is_on_channel ? !is_in_job : reading.is_timed) && link.releasers.empty() &&
           is_one_of(link.kind, Awaited::Item, Awaited::Condition);
  }

  /// The main thread of a server has nothing else to wait for, unless its frames say that it is in the middle of a job.
  bool may_await_shutdown(Sighting at) const {
    const Reading& reading = process_.reading(at);
    return !reading.in(Context::Job) && !reading.signs.has(sign::kJobWord) && !reading.signs.has(sign::kManySteps) &&
           listens();
  }

  Signs stuck_waiters() const {
    // Behind holders that compute in turn, even the same few waiters turn up by chance.
    const auto keeps_it = [&](Sighting at) {
      const auto& sightings = process_.track(at).sightings;
      return sightings.size() == process_.dump_count() && std::ranges::all_of(sightings, [&](Sighting each) {
               return !waits_.graphs[each.dump].releases[each.thread].empty() || waits_.link_of(each) != nullptr;
             });
    };
    Signs best;
    if (is_one_of(root_.cause, Cause::Cpu, Cause::Unknown) && std::ranges::none_of(culprits_, keeps_it)) return best;
    // A main thread may well wait for hours, as long as the work gets on.
    const std::size_t staying_count = std::ranges::count_if(
        waiters_, [&](Sighting at) { return at == process_.track(at).sightings.front() && stays(at); });
    const bool is_at_a_halt = root_.cause != Cause::Cpu && most_of(culprits_, [&](Sighting at) { return stays(at); }) &&
                              (waits_.link_of(culprits_.front()) == nullptr || !is_anything_moving_);
    for (const Sighting at : waiters_) {
      const Sign* staying =
          at == process_.track(at).sightings.front() && stays(at) && process_.track(at).harmless == nullptr
              ? sign_of_staying({&at, 1})
              : nullptr;
      if (staying == nullptr || may_be_long_poll(at) || is_leaked(process_, *waits_.link_of(at), at)) continue;
      if (!process_.reading(at).in_job() && waits_.link_of(at)->confidence() != Confidence::High) continue;
      const bool is_contended = shows_contention(*waits_.link_of(at));
      Signs signs;
      signs.add(*staying);
      // With no line to stand in, it would be through as soon as the threads that work for it are.
      signs.add(sign::kMayBeChance, staying == &sign::kSameStack && !is_contended && signs_.all().empty() &&
                                        root_.cause != Cause::Cpu && !is_at_a_halt);
      if (process_.serves(at)) {
        signs.add(sign::kRequestWaits);
      } else if (is_the_process(at) && ((is_at_a_halt && !may_await_shutdown(at)) || is_contended)) {
        signs.add(sign::kIsTheProcess);
      } else if (is_at_a_halt && staying_count >= kCrowdSize && waits_.link_of(culprits_.front()) == nullptr) {
        signs.add(sign::kManyStuck);
      } else {
        signs.add(sign::kWaitsInLine, is_contended && (root_.cause != Cause::Unknown));
      }
      signs.add(sign::kBackground, is_background(at));
      if (signs.score() > best.score()) best = std::move(signs);
    }
    return best;
  }

  const Process& process_;
  const Waits& waits_;
  bool is_anything_moving_ = false;
  const Root& root_;
  Signs& signs_;
  std::vector<Sighting> culprits_;
  std::vector<Sighting> waiters_;  ///< the victims, and culprits that wait
};

}  // namespace

std::size_t witnesses(const Process& process, const Root& root) {
  const auto is_cut = [&](const Moment& moment) { return process.dump(moment.dump).complete == false; };
  return process.whole_dump_count() + std::ranges::count_if(root.moments, is_cut);
}

void weigh_course(const Process& process, const Waits& waits, std::span<const std::uint32_t> moving, Root& root) {
  CourseReader(process, waits, moving, root).run();
}

}  // namespace dumpdiag::diagnose
