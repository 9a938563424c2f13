#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

void rank(std::vector<Root>& roots) {
  // What starves the whole process makes everything else look slow too.
  std::ranges::stable_sort(roots, std::greater{}, [](const Root& root) {
    return std::tuple(root.symptom == Symptom::Process && root.span.is_ongoing,
                      seriousness(root.status, root.confidence, root.span.is_ongoing), root.cause == Cause::PollGap,
                      root.cause != Cause::Unknown, root.held_up);
  });
}

std::optional<double> find_throttling(const Process& process) {
  // Any process with a limit meets it in a period now and then.
  constexpr double kNoticeableShare = 0.1;
  constexpr std::uint64_t kFewPeriods = 5;
  const auto& first = process.dump(0).throttling;
  const auto& last = process.dump(process.dump_count() - 1).throttling;
  if (!first || !last || last->periods < first->periods + kFewPeriods || last->throttled < first->throttled)
    return std::nullopt;
  const double share =
      static_cast<double>(last->throttled - first->throttled) / static_cast<double>(last->periods - first->periods);
  return share >= kNoticeableShare ? std::optional(share) : std::nullopt;
}

/// What a finding explains is no concern besides.
void find_concerns(const Process& process, Verdict& verdict) {
  std::erase_if(verdict.stuck, [&](const Root& root) {
    return std::ranges::any_of(culprits_of(root), [&](Sighting at) { return verdict.explained[at.dump][at.thread]; });
  });
  std::ranges::stable_sort(verdict.stuck, std::greater{}, &Root::held_up);
  verdict.cpu_uses = find_cpu_uses(process, verdict);
  verdict.growths = find_growth(process, verdict);
  verdict.throttled_share = find_throttling(process);
  const auto explain = [&](Sighting at) { verdict.explained[at.dump][at.thread] = true; };
  for (const Root& root : verdict.stuck) for_each_thread(root, explain);
  for (const CpuUse& use : verdict.cpu_uses) std::ranges::for_each(use.threads, explain);
  for (const Growth& growth : verdict.growths) std::ranges::for_each(growth.threads, explain);
}

}  // namespace

Verdict judge(const Stretch& whole, const rules::RuleBook& book, const std::optional<Baseline>& baseline) {
  const Process& process = whole.process;
  auto [verdict, trails] = weigh_roots(whole, baseline);
  auto& findings = verdict.findings;
  add_stalls(whole, book, baseline, std::move(trails), verdict);
  for (Root& root : findings) root.span = span_of(whole, root, verdict.explained);
  rank(findings);
  rank(verdict.bursts);
  rank(verdict.passing);
  find_concerns(process, verdict);
  verdict.has_reported_deadlock = !process.dump(process.dump_count() - 1).unlisted_deadlock.empty() &&
                                  std::ranges::count(findings, Cause::LockCycle, &Root::cause) == 0;
  if (verdict.has_reported_deadlock) {
    std::tie(verdict.status, verdict.confidence) = std::pair(Status::Deadlocked, Confidence::High);
  } else if (!findings.empty()) {
    std::tie(verdict.status, verdict.confidence) = std::pair(findings.front().status, findings.front().confidence);
  } else {
    judge_quiet(process, whole.waits, verdict);
  }
  return std::move(verdict);
}

}  // namespace dumpdiag::diagnose
