#pragma once

#include "dumpdiag/diagnose/verdict.hpp"

namespace dumpdiag::diagnose {

/// One dump shows a moment and two may show one slow moment; it takes three to show a state.
inline constexpr std::size_t kDumpsForHighConfidence = 3;

/// How many dumps have the root or would have: one that was cut short may just have lost it.
std::size_t witnesses(const Process& process, const Root& root);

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
