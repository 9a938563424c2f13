#pragma once

#include "dumpdiag/diagnose/baseline.hpp"

// Steps 5 and 6. Where the waits end, what each end holds up, and what that makes of the process.

namespace dumpdiag::diagnose {

using model::Symptom;

/// A root as one dump shows it.
struct Moment {
  std::uint32_t dump = 0;
  std::vector<std::uint32_t> culprits{};
  std::vector<std::uint32_t> victims{};  ///< nearest first
  std::vector<std::uint32_t> links{};    ///< those of the victims, and of culprits that wait; nearest first
};

/// A consumer's stay on one stack, outside a call that it must keep making, with no sign of progress.
struct Absence {
  const rules::Pack* pack = nullptr;
  const rules::Deadline* deadline = nullptr;
  std::span<const Sighting> sightings{};
  std::optional<double> seconds{};  ///< unknown without a clock
  bool is_certain = false;          ///< its CPU time shows that it did not make the call in between

  bool is_too_long() const { return seconds > deadline->seconds->number; }
};

/// When a finding lasts, in dumps of the whole series.
struct Span {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  bool is_ongoing = true;
};

struct Diagnosis;

/// Threads that hold work up and wait for nothing else inside the process.
struct Root {
  Symptom symptom = Symptom::Backlog;
  Cause cause = Cause::Unknown;
  std::vector<Moment> moments{};  ///< in dump order, and never empty
  Signs signs{};                  ///< that it holds work up
  Signs deadlock_signs{};         ///< of a cycle: that it will never move again
  Status status = Status::Congested;
  Confidence confidence = Confidence::High;  ///< that of its weakest step so far
  std::size_t held_up = 0;                   ///< threads, summed over the dumps

  // Of a finding.
  std::shared_ptr<const Stretch> stretch{};  ///< the dumps that it was judged on, unless those are the whole series
  Span span{};
  const Diagnosis* caused_by = nullptr;  ///< the server that its culprits wait for, if that has a finding

  // Figures for the evidence, where they apply.
  std::size_t agreeing = 0;   ///< sightings at the end of the chain that have the cause
  std::size_t sightings = 0;  ///< and all of them
  double collector_ms = 0;
  double program_ms = 0;
  std::size_t unstarted = 0;  ///< virtual threads
  std::optional<Absence> absence{};

  bool is_cycle() const { return is_one_of(cause, Cause::LockCycle, Cause::SelfStarvation); }
};

/// Visits a root's culprits and victims.
template <typename Visit>
void for_each_thread(const Root& root, Visit visit) {
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) visit(Sighting{moment.dump, thread});
    for (const auto thread : moment.victims) visit(Sighting{moment.dump, thread});
  }
}

/// A thread of the dumps that a root was judged on, as the whole series has it.
inline Sighting in_whole(const Series& whole, const Root& root, Sighting at) {
  return {at.dump + (root.stretch ? root.stretch->series.skipped - whole.skipped : 0), at.thread};
}

/// Threads of one stage that use much CPU time, and are in no finding.
struct CpuUse {
  enum class Period : std::uint8_t { Series, Sample, Lifetime };

  ConcernKind kind = ConcernKind::Cpu;  ///< or Gc
  Period period = Period::Series;       ///< what the figure is an average over
  double cores = 0;
  std::vector<Sighting> threads{};  ///< busiest first
};

/// A kind of thread whose number rises from dump to dump.
struct Growth {
  std::string name{};
  std::vector<std::uint32_t> dumps{};  ///< the whole ones
  std::vector<std::size_t> counts{};   ///< in each of those
  std::vector<Sighting> threads{};     ///< those of the last that the first lacks
  bool levels_off = false;
  bool has_new_pools = false;
};

/// Why a process without a finding has its status.
enum class Quiet : std::uint8_t { NoWork, NoInput, Flowing, CutShort, NoStacks, NotUnwound, Onset, OpenDeadline };

struct Verdict {
  Status status = Status::Inconclusive;
  Confidence confidence = Confidence::Low;
  std::vector<Root> findings{};  ///< most serious first
  std::vector<Root> bursts{};    ///< backlogs in a minority of the dumps
  std::vector<Root> passing{};   ///< ends of wait chains that never amount to a backlog
  std::vector<Root> busy{};      ///< pools that are mostly at work in most dumps, and may be no more than busy
  std::vector<std::vector<bool>> explained{};  ///< by dump and thread: it has a part in a finding or a concern
  bool has_reported_deadlock = false;          ///< the JVM reports one that its threads show too little to find again

  // The concerns.
  std::vector<Root> stuck{};
  std::vector<CpuUse> cpu_uses{};
  std::vector<Growth> growths{};
  std::optional<double> throttled_share{};  ///< of its cgroup's periods, if that is enough to matter

  // Without a finding.
  Quiet quiet = Quiet::NoWork;
  double cores_at_work = 0;                 ///< the CPU that its threads use, if that is more than timers would
  std::optional<std::size_t> onset{};       ///< the burst that may be the start of an incident
  const rules::Pack* unfed_pack = nullptr;  ///< the pipeline that has no input
  std::optional<Absence> open_absence{};    ///< one that the dumps are too short to judge
  std::vector<Sighting> unaccounted{};      ///< threads that are neither known to rest nor seen to get anywhere

  std::size_t concern_count() const {
    return stuck.size() + cpu_uses.size() + growths.size() + (throttled_share ? 1 : 0);
  }
};

Verdict judge(const Stretch& whole, const rules::RuleBook& book, const std::optional<Baseline>& baseline);

/// What a thread at the end of a chain is doing. Computing that uses no CPU time is something else.
Cause cause_of(const Process& process, Sighting at);

}  // namespace dumpdiag::diagnose
