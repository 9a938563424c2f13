#include <algorithm>
#include <utility>

#include "diagnose/waits/rivals.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Each inference looks at every suspect. Making at most this many, for the waits with most threads, keeps the time
/// linear; a series with more has thousands of separate small waits, of which none is the bottleneck.
constexpr std::size_t kMostInferences = 200;

class GraphBuilder {
 public:
  explicit GraphBuilder(const Process& process) : process_(process), suspects_(process) {}

  Waits run() && {
    std::vector<Sighting> unsure;
    for (std::uint32_t dump = 0; dump < process_.dump_count(); ++dump) {
      const std::uint32_t count = process_.thread_count(dump);
      WaitGraph& graph = waits_.graphs.emplace_back(WaitGraph{
          .link_of = std::vector(count, WaitGraph::kNone), .releases = std::vector<std::vector<std::uint32_t>>(count)});
      is_handled_.emplace_back(count);
      for (std::uint32_t thread = 0; thread < count; ++thread) {
        const Reading& reading = process_.reading({dump, thread});
        graph.occupation.push_back(reading.occupation());
        if (reading.awaited > Awaited::Work && reading.in_job()) pending_.push_back({dump, thread});
        if (reading.waits() && !reading.in_job() && reading.signs.score() >= 0) unsure.push_back({dump, thread});
      }
      link_owners(dump);
    }
    link_pending(true);
    pending_ = std::move(unsure);
    link_pending(false);
    return std::move(waits_);
  }

 private:
  /// Acceptors and consumers often share a lock, which each holds while it waits for work.
  bool takes_turns(Sighting waiter, Sighting holder) const {
    const Reading& mine = process_.reading(waiter);
    const Reading& theirs = process_.reading(holder);
    const bool reads_next = !theirs.in_job() && theirs.cause != Cause::Sleep && mine.hints.has(Hint::Take);
    if ((!theirs.at_rest() && !reads_next) || mine.in(Context::Request) || suspects_.owner_for(holder)) return false;
    return mine.at_rest() || mine.outline.application.empty() ||
           process_.function_id(mine, mine.outline.entry) == process_.function_id(theirs, theirs.outline.entry);
  }

  /// However idle a thread looks, a lock that another holds stops it, and it may be part of a cycle.
  void link_owners(std::uint32_t dump) {
    std::map<std::pair<std::uint32_t, model::TextId>, Link> by_lock;
    for (std::uint32_t thread = 0; thread < process_.thread_count(dump); ++thread) {
      const auto& blocker = process_.thread({dump, thread}).blocker;
      const auto owner = blocker ? suspects_.owner_for({dump, thread}) : std::nullopt;
      if (!owner && !(blocker && blocker->owner_gone)) continue;
      is_handled_[dump][thread] = true;
      if (owner && takes_turns({dump, thread}, {dump, *owner})) {
        waits_.graphs[dump].occupation[thread] = Occupation::Idle;
        waits_.graphs[dump].taking_turns.push_back(thread);
      } else {
        by_lock[{owner.value_or(WaitGraph::kNone), blocker->lock.id}].waiters.push_back(thread);
      }
    }
    for (auto& [key, link] : by_lock) {
      link.dump = dump;
      link.kind = Awaited::Lock;
      const Sighting owner{dump, key.first};
      if (key.first == WaitGraph::kNone) {
        link.dead_end = Cause::Leak;
      } else if (process_.thread(link.first()).blocker->kind == model::Blocker::Kind::Park &&
                 process_.reading(owner).awaited == Awaited::Task) {
        link.dead_end = Cause::Leak;
        link.witness = owner;
      } else {
        link.releasers = {owner.thread};
      }
      add(std::move(link));
    }
  }

  /// A link may show that a thread which seemed idle is waited for, and then its own wait needs a link in turn.
  void link_pending(bool are_in_jobs) {
    for (; !pending_.empty(); are_in_jobs = true) {
      std::vector<Sighting> waiters;
      for (const Sighting at : std::exchange(pending_, {})) {
        if (!is_handled_[at.dump][at.thread]) waiters.push_back(at);
        is_handled_[at.dump][at.thread] = true;
      }
      for (Wait& found : group_waits(process_, std::move(waiters))) {
        Wait& wait = waits_.inferred.emplace_back(std::move(found));
        wait.is_in_job = are_in_jobs;
        if (waits_.inferred.size() <= kMostInferences) {
          explain(suspects_, wait);
        } else {
          wait.rivals.push_back({.kind = are_in_jobs ? Rival::Kind::Outside : Rival::Kind::Idle});
        }
        for (const auto dump : wait.dumps) link_inferred(wait, dump);
      }
    }
  }

  void link_inferred(const Wait& wait, std::uint32_t dump) {
    const Rival& best = wait.rivals.front();
    // A thread that awaits a reply from outside is simply in a remote call.
    if (wait.awaited == Awaited::Reply && best.kind != Rival::Kind::Threads) return;
    WaitGraph& graph = waits_.graphs[dump];
    Link link{.dump = dump,
              .kind = best.turns_out_to_be.value_or(wait.awaited),
              .dead_end = best.dead_end,
              .witness = best.witness,
              .inferred = &wait};
    for (const Sighting at : in_dump(wait.waiters, dump)) link.waiters.push_back(at.thread);
    for (const Sighting at : in_dump(best.threads, dump)) link.releasers.push_back(at.thread);
    if (best.kind != Rival::Kind::Idle) return add(std::move(link));
    for (const auto thread : link.waiters) graph.occupation[thread] = Occupation::Idle;
    if (best.signs.has(sign::kTakesTurns))
      graph.taking_turns.insert(graph.taking_turns.end(), link.waiters.begin(), link.waiters.end());
  }

  void add(Link link) {
    WaitGraph& graph = waits_.graphs[link.dump];
    const auto id = static_cast<std::uint32_t>(graph.links.size());
    for (const auto waiter : link.waiters) {
      graph.link_of[waiter] = id;
      graph.occupation[waiter] = Occupation::Waiting;
    }
    for (const auto releaser : link.releasers) {
      graph.releases[releaser].push_back(id);
      const Reading& reading = process_.reading({link.dump, releaser});
      if (graph.occupation[releaser] != Occupation::Idle || reading.signs.has(sign::kWaitsForWork)) continue;
      graph.occupation[releaser] = reading.waits() ? Occupation::Waiting : Occupation::Working;
      if (reading.waits()) pending_.push_back({link.dump, releaser});
    }
    graph.links.push_back(std::move(link));
  }

  const Process& process_;
  Suspects suspects_;
  Waits waits_;
  std::vector<Sighting> pending_;
  std::vector<std::vector<bool>> is_handled_;  ///< by dump and thread
};

}  // namespace

Waits find_waits(const Process& process) { return GraphBuilder(process).run(); }

}  // namespace dumpdiag::diagnose
