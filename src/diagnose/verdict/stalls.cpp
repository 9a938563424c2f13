#include <algorithm>

#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Leads are followed, longest first, until they have had this many times the series' dumps. That keeps the time
/// linear.
constexpr std::size_t kMostRereadings = 8;

template <typename Visit>
void for_each_in_whole(const Stretch& whole, const Root& root, Visit visit) {
  for_each_thread(root, [&](Sighting at) { visit(in_whole(whole.series, root, at)); });
}

class StallFinder {
 public:
  StallFinder(const Stretch& whole, const rules::RuleBook& book, const std::optional<Baseline>& baseline,
              Verdict& verdict)
      : whole_(whole), book_(book), baseline_(baseline), verdict_(verdict) {}

  void run(std::vector<Trail> trails) {
    const std::size_t before = verdict_.findings.size();
    follow(backlog_leads(whole_, std::move(trails)));
    follow(stay_leads(whole_, verdict_.explained));
    if (verdict_.findings.size() == before) return;
    // The surest view of a stall stands, unless it is only a small part of a longer one.
    drop_repeats(false, [&](const Root& root) {
      return std::tuple(seriousness(root.status, root.confidence),
                        runs_in(whole_.process, dumps_of(whole_, root)).size() == 1, root.held_up,
                        root.stretch != nullptr);
    });
    drop_repeats(true, [](const Root& root) { return root.held_up; });
    for (auto& threads : verdict_.explained) threads.assign(threads.size(), false);
    for (const Root& root : verdict_.findings) explain(root);
    std::erase_if(verdict_.bursts, [&](Root& burst) {
      std::erase_if(burst.moments, [&](const Moment& moment) { return is_explained(moment); });
      return std::ranges::all_of(burst.moments, [](const Moment& moment) { return moment.culprits.empty(); });
    });
  }

 private:
  void explain(const Root& root) {
    for_each_in_whole(whole_, root, [&](Sighting at) { verdict_.explained[at.dump][at.thread] = true; });
  }

  bool is_explained(const Moment& moment) const {
    const auto has = [&](std::uint32_t thread) -> bool { return verdict_.explained[moment.dump][thread]; };
    return std::ranges::any_of(moment.culprits, has) || std::ranges::any_of(moment.victims, has);
  }

  void follow(std::vector<Lead> leads) {
    std::ranges::sort(leads, std::greater{}, [](const Lead& lead) { return std::pair(lead.size(), lead); });
    std::size_t left = kMostRereadings * whole_.process.dump_count();
    for (auto next = leads.begin(); next != leads.end();) {
      const auto first = next;
      next = std::find_if(first, leads.end(),
                          [&](const Lead& lead) { return lead.first != first->first || lead.last != first->last; });
      if (first->size() == whole_.process.dump_count() || first->size() > left) continue;
      left -= first->size();
      judge_alone({first, next});
    }
  }

  /// `leads` have the same dumps.
  void judge_alone(std::span<const Lead> leads) {
    const auto stretch =
        std::make_shared<const Stretch>(slice(whole_.series, leads.front().first, leads.front().last),
                                        whole_.process.symbols(), book_, baseline_ ? baseline_->rests : Rests());
    for (Root& root : weigh_roots(*stretch, baseline_).verdict.findings) {
      root.stretch = stretch;
      std::set<std::uint32_t> stages;
      for_each_in_whole(whole_, root, [&](Sighting at) { stages.insert(whole_.process.track(at).stage); });
      // What else these dumps happen to show has not been set against the others.
      if (std::ranges::none_of(leads, [&](const Lead& lead) { return !lead.stage || stages.contains(*lead.stage); }))
        continue;
      explain(root);
      verdict_.findings.push_back(std::move(root));
    }
  }

  /// Drops each finding if most of its threads are in those of other stretches that have more `merit`.
  template <typename Merit>
  void drop_repeats(bool needs_same_cause, Merit merit) {
    std::vector<Root> all = std::exchange(verdict_.findings, {});
    std::ranges::stable_sort(all, std::greater{}, merit);
    verdict_.findings.reserve(all.size());
    std::map<Sighting, const Root*> owners;
    for (Root& root : all) {
      std::ptrdiff_t lead = 0;
      for_each_in_whole(whole_, root, [&](Sighting at) {
        const auto owner = owners.find(at);
        const bool is_repeat = owner != owners.end() && owner->second->stretch != root.stretch &&
                               (!needs_same_cause || owner->second->cause == root.cause);
        lead += is_repeat ? -1 : 1;
      });
      if (lead <= 0) continue;
      const Root& kept = verdict_.findings.emplace_back(std::move(root));
      for_each_in_whole(whole_, kept, [&](Sighting at) { owners.try_emplace(at, &kept); });
    }
  }

  const Stretch& whole_;
  const rules::RuleBook& book_;
  const std::optional<Baseline>& baseline_;
  Verdict& verdict_;
};

}  // namespace

void add_stalls(const Stretch& whole, const rules::RuleBook& book, const std::optional<Baseline>& baseline,
                std::vector<Trail> trails, Verdict& verdict) {
  StallFinder(whole, book, baseline, verdict).run(std::move(trails));
}

}  // namespace dumpdiag::diagnose
