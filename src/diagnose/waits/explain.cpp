#include <algorithm>

#include "diagnose/waits/rivals.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Enough for `rules explain` to show what came close.
constexpr std::size_t kRivalsKept = 8;

/// Whether the two say the same: that the same threads end the wait, or threads that do the same job.
bool agree(const Process& process, const Rival& first, const Rival& second) {
  if (first.threads.empty() || second.threads.empty()) return false;
  const ThreadGroup& mine = process.groups()[process.group_id(first.threads.front())];
  const ThreadGroup& theirs = process.groups()[process.group_id(second.threads.front())];
  const auto is_shared = [&](Sighting at) { return std::ranges::binary_search(first.threads, at); };
  const bool are_workers = !first.signs.has(sign::kSameNumber) && first.turns_out_to_be == second.turns_out_to_be &&
                           first.signs.has(sign::kAtWork) == second.signs.has(sign::kAtWork);
  // One pool may run several kinds of job, and the same job may have a thread of its own per shard.
  return std::ranges::any_of(second.threads, is_shared) ||
         (are_workers && &mine != &theirs && (mine.stage == theirs.stage || mine.entry == theirs.entry));
}

Confidence confidence_for(double lead, Basis basis) {
  if (lead >= sign::kSureLead && basis >= Basis::Series) return Confidence::High;
  return lead >= sign::kClearLead ? Confidence::Medium : Confidence::Low;
}

}  // namespace

void explain(const Suspects& suspects, Wait& wait) {
  const rules::Queue* queue = wait.reading().queue;
  if (queue != nullptr && !queue->drained_by.empty()) {
    add_declared_drainers(suspects.process, wait);
  } else {
    add_holders(suspects, wait);
    add_workers(suspects, wait);
    add_loops(suspects, wait);
  }
  add_nobody(suspects, wait);
  // In a tie, the answer that claims least goes first.
  std::ranges::stable_sort(wait.rivals, {},
                           [](const Rival& rival) { return std::pair(-rival.signs.score(), rival.kind); });
  Rival& best = wait.rivals.front();
  double lead = best.signs.score();
  std::vector<Sighting> companions;
  for (const Rival& other : std::span(wait.rivals).subspan(1)) {
    const double gap = best.signs.score() - other.signs.score();
    if (!agree(suspects.process, best, other)) {
      lead = std::min(lead, gap);
    } else if (gap < sign::kClearLead && other.turns_out_to_be == best.turns_out_to_be) {
      companions.insert(companions.end(), other.threads.begin(), other.threads.end());
    }
  }
  std::ranges::sort(companions);
  std::ranges::inplace_merge(best.threads,
                             best.threads.insert(best.threads.end(), companions.begin(), companions.end()));
  best.threads.erase(std::ranges::unique(best.threads).begin(), best.threads.end());
  wait.confidence = confidence_for(lead, best.signs.basis());
  wait.rivals.resize(std::min(wait.rivals.size(), kRivalsKept));
}

}  // namespace dumpdiag::diagnose
