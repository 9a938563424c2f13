#pragma once

#include <vector>

#include "describe/diagnosis.hpp"

namespace dumpdiag::describe {

/// What the culprits do from one dump to the next.
enum class Course : std::uint8_t {
  Unknown,    ///< they are seen only once
  Rotating,   ///< different threads take the part in turn
  Moving,     ///< the same threads, with signs of progress
  Unchanged,  ///< the same threads on the same stacks
  Still,      ///< that, and they used no CPU time
};

/// The threads and the dump that stand for a root in a report.
struct Focus {
  /// Each culprit once, grouped by stack, largest group first.
  std::vector<std::vector<Sighting>> groups{};
  std::size_t thread_count = 0;
  const Moment* moment = nullptr;  ///< the one with most victims
  Sighting example{};              ///< a typical culprit, in that dump if it has one
  Course course = Course::Unknown;
};

Focus focus_on(const Stretch& stretch, const Root& root);

/// The chain as the focus's dump has it, victims first.
std::vector<ChainNode> chain_of(const Stretch& stretch, const Root& root, const Focus& focus);

/// The members of a lock cycle; empty for any other root.
std::vector<CycleStep> cycle_of(const Stretch& stretch, const Root& root, const Focus& focus);

/// Why the root is believed.
std::vector<Evidence> evidence_for(const Stretch& stretch, const Root& root, const Focus& focus);

/// A deadlock that the JVM itself reports, for a format whose threads show too little to find it again.
Finding reported_deadlock(const Process& process);

/// A root in words.
Finding finding_of(const Diagnosis& diagnosis, const Root& root);

std::vector<Concern> concerns_of(const Diagnosis& diagnosis);

std::vector<Change> changes_of(const Diagnosis& diagnosis);
/// "the baseline", "its 3 replicas"
std::string baseline_phrase(const Diagnosis& diagnosis);

/// The span of these dumps of the series.
Span span_in(const Series& series, const diagnose::Span& span);
/// Adds when a finding began and whether it is over, and the other process that explains it.
void say_time_and_server(const Diagnosis& diagnosis, const Root& root, Finding& finding);

/// A sign's sentence, without its full stop, for one of a wait's rivals.
Sentence sentence_of(const Process& process, const Sign& sign, const Wait& wait, const Rival& rival);

/// Adds the peer or file that the culprits wait for, the test that hangs, and what else the system says of them.
void say_circumstances(const Process& process, const Root& root, const Focus& focus, Finding& finding);

}  // namespace dumpdiag::describe
