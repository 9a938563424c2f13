#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

class Judge {
 public:
  Judge(const Stretch& stretch, const std::optional<Baseline>& baseline)
      : stretch_(stretch), process_(stretch.process), waits_(stretch.waits), baseline_(baseline) {
    const Process& process = process_;
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump)
      verdict_.explained.emplace_back(process.thread_count(dump));
    for (std::uint32_t id = 0; id < process.tracks().size(); ++id) {
      const Track& track = process.tracks()[id];
      const auto is_in_job = [&](Sighting at) {
        const Reading& reading = process.reading(at);
        return reading.in_job() && !reading.outline.own.empty() && !reading.in(Context::Scheduled);
      };
      if ((track.progress == Progress::Moving || (process.shows_course() && !process.is_there_throughout(track))) &&
          std::ranges::any_of(track.sightings, is_in_job))
        moving_.push_back(id);
    }
  }

  Weighing run() && {
    for (Root& root : chain_ends(process_, waits_))
      root.is_cycle() ? weigh_cycle(std::move(root)) : weigh(std::move(root));
    join_bursts();
    if (auto root = pinned_carriers(process_)) file_if_lasting(std::move(*root));
    for (Root& root : missed_deadlines(process_)) confirm(std::move(root));
    for (Root& root : busy_stages(process_, waits_, verdict_.explained)) weigh(std::move(root));
    for (Root& root : lasting_calls(process_, waits_, verdict_.explained)) weigh(std::move(root));
    for (Root& root : suspected_work(process_, waits_, verdict_.explained)) weigh(std::move(root));
    if (auto root = garbage_collection(process_, waits_)) file_if_lasting(std::move(*root));
    if (baseline_) {
      for (Root& root : unusual_work(stretch_, baseline_->usual, verdict_.explained)) file_if_lasting(std::move(root));
    }
    // Threads that wait for memory look as if they were computing.
    if (std::ranges::count(verdict_.findings, Cause::Gc, &Root::cause) > 0)
      std::erase_if(verdict_.findings,
                    [](const Root& root) { return is_one_of(root.cause, Cause::Cpu, Cause::Unknown); });
    doubt_rivals(verdict_.findings);
    return {std::move(verdict_), std::move(trails_)};
  }

 private:
  /// A cycle that falls short of a deadlock is weighed as any other root, and named as a possibility.
  void weigh_cycle(Root root) {
    const auto signs = weigh_deadlock(process_, waits_, root);
    if (!signs) {
      const auto is_proven = [&](Sighting at) { return has_proven_link(waits_, at); };
      if (std::ranges::all_of(culprits_of(root), is_proven)) verdict_.bursts.push_back(measured(std::move(root)));
      return;
    }
    root.deadlock_signs = *signs;
    if (signs->score() < sign::kDeadlockFrom) {
      root.confidence = Confidence::Low;
      // No series can weigh a cycle in the only dump, and it is too grave to pass over.
      return process_.dump_count() == 1 && root.cause == Cause::LockCycle ? confirm(std::move(root))
                                                                          : weigh(std::move(root));
    }
    root.status = Status::Deadlocked;
    confirm(std::move(root));
  }

  void weigh(Root root) {
    std::erase_if(root.moments, [](const Moment& moment) { return moment.culprits.empty() && moment.links.empty(); });
    if (std::ranges::all_of(root.moments, [](const Moment& moment) { return moment.culprits.empty(); })) return;
    Root backlog = backlog_of(root);
    const bool has_backlog =
        std::ranges::any_of(backlog.moments, [](const Moment& moment) { return !moment.culprits.empty(); });
    if (has_backlog) leave_trail(backlog);
    if (has_backlog) weigh_course(process_, waits_, moving_, backlog);
    const bool is_backlog = has_backlog && backlog.signs.score() >= sign::kFindingFrom;
    // A pool that serves nobody is often full for a while.
    const std::size_t needed =
        backlog.signs.has(sign::kFullPool) ? witnesses(process_, backlog) : witnesses(process_, backlog) / 2 + 1;
    if (is_backlog && backlog.moments.size() >= needed) return confirm(std::move(backlog));
    const bool is_whole_stage =
        root.symptom == Symptom::Saturated || (root.symptom == Symptom::EventLoop && !backlog.signs.all().empty());
    if (!is_whole_stage) weigh_course(process_, waits_, moving_, root);
    if (root.signs.score() >= sign::kFindingFrom) return confirm(std::move(root));
    if (root.symptom != Symptom::Saturated && suspicion_of(process_, root) != nullptr) return confirm(std::move(root));
    if (is_backlog && !backlog.signs.has(sign::kFullPool))
      return verdict_.bursts.push_back(measured(std::move(backlog)));
    if (root.symptom == Symptom::Saturated && has_backlog && backlog.moments.size() * 2 > witnesses(process_, backlog))
      verdict_.busy.push_back(measured(std::move(backlog)));
    if (is_stuck(root)) {
      verdict_.stuck.push_back(measured(std::move(root)));
    } else if (root.symptom == Symptom::Backlog) {
      verdict_.passing.push_back(measured(std::move(root)));
    }
  }

  /// Whether its culprits stay in one call of a job. Those at work at the end of a chain are judged again by
  /// themselves.
  bool is_stuck(const Root& root) const {
    const bool stays =
        root.signs.has(sign::kStandsStill) || (root.signs.has(sign::kSameStack) && !root.signs.has(sign::kMayBeChance));
    return stays && std::ranges::any_of(culprits_of(root), [&](Sighting at) {
             return process_.stays_throughout(process_.track(at)) &&
                    (root.symptom != Symptom::Backlog || waits_.link_of(at) != nullptr);
           });
  }

  /// The root in the dumps where it has a backlog, with the sign that at least half of those bear out.
  Root backlog_of(const Root& root) const {
    Root backlog = root;
    backlog.moments.clear();
    std::vector<const Sign*> signs;
    for (const Moment& moment : root.moments) {
      const Sign* sign = root.symptom == Symptom::Stuck ? nullptr : backlog_in(process_, waits_, root, moment);
      if (sign == nullptr) continue;
      signs.push_back(sign);
      backlog.moments.push_back(moment);
    }
    std::ranges::stable_sort(signs, {}, &Sign::weight);
    if (!signs.empty()) backlog.signs.add(*signs[signs.size() / 2]);
    return backlog;
  }

  /// A stage that is backed up throughout has no bursts, although different roots take turns to hold it up.
  void join_bursts() {
    const auto victims_stage = [&](const Root& root) {
      const Moment& moment = root.moments.front();
      return moment.victims.empty() ? WaitGraph::kNone : process_.track({moment.dump, moment.victims.back()}).stage;
    };
    std::map<std::uint32_t, std::vector<bool>> dumps_by_stage;
    for (const Root& burst : verdict_.bursts) {
      auto& dumps = dumps_by_stage.try_emplace(victims_stage(burst), process_.dump_count()).first->second;
      for (const Moment& moment : burst.moments) dumps[moment.dump] = true;
    }
    dumps_by_stage.erase(WaitGraph::kNone);
    for (Root& burst : std::exchange(verdict_.bursts, {})) {
      const auto dumps = dumps_by_stage.find(victims_stage(burst));
      const bool takes_turns = dumps != dumps_by_stage.end() && process_.dump_count() > 1 && !burst.is_cycle() &&
                               std::ranges::count(dumps->second, false) == 0;
      burst.signs.add(sign::kTakesTurnsWithOthers, takes_turns);
      takes_turns ? confirm(std::move(burst)) : verdict_.bursts.push_back(std::move(burst));
    }
  }

  void leave_trail(const Root& root) {
    const Moment& moment = *std::ranges::max_element(
        root.moments, {}, [](const Moment& each) { return each.culprits.size() + each.victims.size(); });
    const Sighting at{moment.dump, moment.victims.empty() ? moment.culprits.front() : moment.victims.back()};
    Trail& trail = trails_.emplace_back(Trail{.stage = process_.track(at).stage});
    for (const Moment& each : root.moments) {
      // The collector's CPU time is that of the interval before a dump.
      if (root.cause == Cause::Gc && each.dump > 0 && (trail.dumps.empty() || trail.dumps.back() + 1 < each.dump))
        trail.dumps.push_back(each.dump - 1);
      trail.dumps.push_back(each.dump);
    }
  }

  void file_if_lasting(Root root) {
    leave_trail(root);
    if (root.moments.size() * 2 > witnesses(process_, root)) return confirm(std::move(root));
    verdict_.bursts.push_back(measured(std::move(root)));
  }

  /// A thread that somebody outside waits for stands for that work as well as its own.
  Root measured(Root root) const {
    root.span = {root.moments.front().dump, root.moments.back().dump};
    root.held_up = 0;
    for_each_thread(root, [&](Sighting at) { root.held_up += process_.serves(at) ? 2 : 1; });
    return root;
  }

  void confirm(Root root) {
    // What is cut off a line may be the very name that would explain a wait.
    if (root.cause == Cause::Unknown && process_.dump(root.moments.front().dump).has_cut_lines)
      return verdict_.bursts.push_back(measured(std::move(root)));
    const Sign* suspicion = suspicion_of(process_, root);
    if (suspicion == &sign::kReportedStuck ||
        (suspicion != nullptr && root.signs.score() < sign::kFindingFrom && !root.is_cycle()))
      root.signs.add(*suspicion);
    root.confidence = confidence_of(process_, root);
    // One look at a handful of threads, joined by a guess, is too little for an alarm.
    const Moment& first = root.moments.front();
    if (process_.dump_count() == 1 && root.confidence == Confidence::Low && root.status != Status::Deadlocked &&
        first.culprits.size() + first.victims.size() < kCrowdSize && suspicion == nullptr)
      return verdict_.bursts.push_back(measured(std::move(root)));
    for_each_thread(root, [&](Sighting at) { verdict_.explained[at.dump][at.thread] = true; });
    verdict_.findings.push_back(measured(std::move(root)));
  }

  const Stretch& stretch_;
  const Process& process_;
  const Waits& waits_;
  const std::optional<Baseline>& baseline_;
  Verdict verdict_;
  std::vector<Trail> trails_;
  std::vector<std::uint32_t> moving_;  ///< the tracks that are seen in a job, other than a timed one, and get somewhere
};

}  // namespace

Weighing weigh_roots(const Stretch& stretch, const std::optional<Baseline>& baseline) {
  return Judge(stretch, baseline).run();
}

}  // namespace dumpdiag::diagnose
