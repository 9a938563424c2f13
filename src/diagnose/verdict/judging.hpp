#pragma once

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {

/// One dump shows a moment and two may show one slow moment; it takes three to show a state.
inline constexpr std::size_t kDumpsForHighConfidence = 3;

/// The dumps in which something looks wrong in a stage, in order.
struct Trail {
  std::uint32_t stage = 0;
  std::vector<std::uint32_t> dumps{};
};

struct Weighing {
  Verdict verdict{};            ///< only its roots, unranked
  std::vector<Trail> trails{};  ///< of the backlogs, whether they last or not
};

/// Sorts the roots of these dumps into findings, bursts, stuck threads and passing contention.
Weighing weigh_roots(const Stretch& stretch, const std::optional<Baseline>& baseline);

/// Consecutive dumps that may be a stall, and so are worth judging by themselves.
struct Lead {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::optional<std::uint32_t> stage{};  ///< that the stall would be in, if that is known

  std::uint32_t size() const { return last - first + 1; }
  auto operator<=>(const Lead&) const = default;
};

/// Splits `dumps` wherever two whole dumps in a row are not among them.
std::vector<std::span<const std::uint32_t>> runs_in(const Process& process, std::span<const std::uint32_t> dumps);

/// Where a backlog lasts for longer than chance allows, and each group of dumps that was taken in one sitting.
std::vector<Lead> backlog_leads(const Stretch& whole, std::vector<Trail> trails);

/// Where threads that no finding explains stay in one call for longer than chance allows.
std::vector<Lead> stay_leads(const Stretch& whole, const Explained& explained);

/// Adds the findings that only part of the series has, in place of the whole series' view of the same threads.
void add_stalls(const Stretch& whole, const rules::RuleBook& book, const std::optional<Baseline>& baseline,
                std::vector<Trail> trails, Verdict& verdict);

/// The dumps of the whole series that have the root.
std::vector<std::uint32_t> dumps_of(const Stretch& whole, const Root& root);

/// When a finding began, and whether it has cleared. `explained` has the threads of all findings.
Span span_of(const Stretch& whole, const Root& root, const Explained& explained);

/// Whether every whole dump from the root's first onwards has it.
bool lasts_to_the_end(const Process& process, const Root& root);

/// The signs that a cycle will never move again; none at all if the series shows that it did.
std::optional<Signs> weigh_deadlock(const Process& process, const Waits& waits, const Root& cycle);

/// Whether the dump itself says who ends this thread's wait.
bool has_proven_link(const Waits& waits, Sighting at);

/// A finding is no surer than its weakest step: its links, its signs, its culprits' reading, and the series.
Confidence confidence_of(const Process& process, const Root& root);

/// Two findings with the same victims are rival explanations.
void doubt_rivals(std::vector<Root>& findings);

/// Threads that burn a core, and a collector that takes much of the time, as far as no finding has them.
std::vector<CpuUse> find_cpu_uses(const Process& process, const Verdict& verdict);

/// Kinds of thread that grow in number, as far as no finding has them.
std::vector<Growth> find_growth(const Process& process, const Verdict& verdict);

/// Gives a verdict without findings its status and confidence. Quiet is a claim too.
void judge_quiet(const Process& process, const Waits& waits, Verdict& verdict);

}  // namespace dumpdiag::diagnose
