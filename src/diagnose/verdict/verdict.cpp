#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

template <typename Visit>
void for_each_thread(const Root& root, Visit visit) {
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) visit(Sighting{moment.dump, thread});
    for (const auto thread : moment.victims) visit(Sighting{moment.dump, thread});
  }
}

void rank(std::vector<Root>& roots) {
  // What starves the whole process makes everything else look slow too.
  std::ranges::stable_sort(roots, std::greater{}, [](const Root& root) {
    return std::tuple(root.symptom == Symptom::Process, seriousness(root.status, root.confidence),
                      root.cause == Cause::PollGap, root.cause != Cause::Unknown, root.held_up);
  });
}

class Judge {
 public:
  Judge(const Process& process, const Waits& waits) : process_(process), waits_(waits) {
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump)
      verdict_.explained.emplace_back(process.thread_count(dump));
    for (std::uint32_t id = 0; id < process.tracks().size(); ++id) {
      const Track& track = process.tracks()[id];
      const auto is_in_job = [&](Sighting at) {
        const Reading& reading = process.reading(at);
        return reading.in_job() && !reading.outline.own.empty() && !reading.in(Context::Scheduled);
      };
      if ((track.progress == Progress::Moving || track.sightings.size() < process.dump_count()) &&
          std::ranges::any_of(track.sightings, is_in_job))
        moving_.push_back(id);
    }
  }

  Verdict run() && {
    for (Root& root : chain_ends(process_, waits_))
      root.is_cycle() ? weigh_cycle(std::move(root)) : weigh(std::move(root));
    join_bursts();
    if (auto root = pinned_carriers(process_)) file_if_lasting(std::move(*root));
    for (Root& root : missed_deadlines(process_)) confirm(std::move(root));
    for (Root& root : busy_stages(process_, waits_, verdict_.explained)) weigh(std::move(root));
    for (Root& root : lasting_calls(process_, waits_, verdict_.explained)) weigh(std::move(root));
    if (auto root = garbage_collection(process_, waits_)) file_if_lasting(std::move(*root));
    conclude();
    return std::move(verdict_);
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
    if (is_backlog && !backlog.signs.has(sign::kFullPool))
      return verdict_.bursts.push_back(measured(std::move(backlog)));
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

  void file_if_lasting(Root root) {
    if (root.moments.size() * 2 > witnesses(process_, root)) return confirm(std::move(root));
    verdict_.bursts.push_back(measured(std::move(root)));
  }

  /// A thread that somebody outside waits for stands for that work as well as its own.
  Root measured(Root root) const {
    root.held_up = 0;
    for_each_thread(root, [&](Sighting at) { root.held_up += process_.serves(at) ? 2 : 1; });
    return root;
  }

  void confirm(Root root) {
    root.confidence = confidence_of(process_, root);
    // One look at a handful of threads, joined by a guess, is too little for an alarm.
    const Moment& first = root.moments.front();
    if (process_.dump_count() == 1 && root.confidence == Confidence::Low && root.status != Status::Deadlocked &&
        first.culprits.size() + first.victims.size() < kCrowdSize)
      return verdict_.bursts.push_back(measured(std::move(root)));
    for_each_thread(root, [&](Sighting at) { verdict_.explained[at.dump][at.thread] = true; });
    verdict_.findings.push_back(measured(std::move(root)));
  }

  /// What a finding explains is no concern besides.
  void find_concerns() {
    std::erase_if(verdict_.stuck, [&](const Root& root) {
      return std::ranges::any_of(culprits_of(root),
                                 [&](Sighting at) { return verdict_.explained[at.dump][at.thread]; });
    });
    std::ranges::stable_sort(verdict_.stuck, std::greater{}, &Root::held_up);
    verdict_.cpu_uses = find_cpu_uses(process_, verdict_);
    verdict_.growths = find_growth(process_, verdict_);
    const auto explain = [&](Sighting at) { verdict_.explained[at.dump][at.thread] = true; };
    for (const Root& root : verdict_.stuck) for_each_thread(root, explain);
    for (const CpuUse& use : verdict_.cpu_uses) std::ranges::for_each(use.threads, explain);
    for (const Growth& growth : verdict_.growths) std::ranges::for_each(growth.threads, explain);
  }

  void conclude() {
    auto& findings = verdict_.findings;
    // Threads that wait for memory look as if they were computing.
    if (std::ranges::count(findings, Cause::Gc, &Root::cause) > 0)
      std::erase_if(findings, [](const Root& root) { return is_one_of(root.cause, Cause::Cpu, Cause::Unknown); });
    doubt_rivals(findings);
    rank(findings);
    rank(verdict_.bursts);
    rank(verdict_.passing);
    find_concerns();
    verdict_.has_reported_deadlock = !process_.dump(process_.dump_count() - 1).unlisted_deadlock.empty() &&
                                     std::ranges::count(findings, Cause::LockCycle, &Root::cause) == 0;
    if (verdict_.has_reported_deadlock) {
      std::tie(verdict_.status, verdict_.confidence) = std::pair(Status::Deadlocked, Confidence::High);
    } else if (!findings.empty()) {
      std::tie(verdict_.status, verdict_.confidence) = std::pair(findings.front().status, findings.front().confidence);
    } else {
      judge_quiet(process_, waits_, verdict_);
    }
  }

  const Process& process_;
  const Waits& waits_;
  Verdict verdict_;
  std::vector<std::uint32_t> moving_;  ///< the tracks that are seen in a job, other than a timed one, and get somewhere
};

}  // namespace

Verdict judge(const Process& process, const Waits& waits) { return Judge(process, waits).run(); }

}  // namespace dumpdiag::diagnose
