#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/describe/thread_list.hpp"

namespace dumpdiag::rules {
class RuleBook;
}

// What the packs had to do with a diagnosis, for those who write them. It owns all its text.
namespace dumpdiag::describe {

struct PackUse {
  std::string name{};
  bool applies = false;
  std::string function{};  ///< one that made it apply; empty if it always does
  bool is_built_in = false;
};

/// A frame rule that holds for a frame.
struct RuleUse {
  std::string rule{};  ///< "jdk/frames[3]"
  std::string pattern{};
  std::string says{};
  bool is_minor = false;  ///< it says only whose code this is, or gives a hint far from the top
};

struct FrameReading {
  std::string function{};
  std::vector<RuleUse> rules{};  ///< strongest first
  bool is_operation = false;     ///< it names what the thread is doing
  bool is_site = false;          ///< it is where reports say that the thread is
};

/// A sign from the engine's table that holds.
struct SignUse {
  std::string name{};
  double weight = 0;
  std::string basis{};
  std::string text{};
};

/// One answer to who can end a wait.
struct RivalReading {
  std::string answer{};  ///< a stage, or "idle", "outside" or the cause for nobody
  double score = 0;
  std::vector<SignUse> signs{};
};

/// A wait whose owner the dumps do not name.
struct WaitReading {
  std::string stage{};
  std::string activity{};
  std::size_t thread_count = 0;  ///< the most in one dump
  ThreadRef example{};
  Confidence confidence = Confidence::Low;
  std::vector<RivalReading> rivals{};  ///< best first
};

/// The threads of one stage that have one stack and state.
struct StackReading {
  std::string stage{};
  std::string stage_rule{};  ///< "pack/id"; empty for a stage that was found by name and entry
  std::size_t thread_count = 0;
  ThreadRef example{};
  Part part = Part::None;         ///< the largest that any of them has in a finding
  bool is_declared_idle = false;  ///< a built-in pack says that they rest here, and nothing says otherwise
  std::string activity{};         ///< by the stack alone: "idle", "waiting space", "working database"
  std::vector<SignUse> signs{};   ///< for being in a job
  std::vector<std::string> remarks{};
  std::vector<FrameReading> frames{};
};

struct DiagnosisOutcome {
  std::string rule{};  ///< "pack/id"
  bool fired = false;
  std::string reason{};
};

/// A finding, or the verdict that there is none.
struct FindingReading {
  Status status = Status::Inconclusive;
  std::optional<model::Cause> cause{};
  std::optional<model::Symptom> symptom{};
  Confidence confidence = Confidence::Low;
  std::string stage{};
  std::vector<ThreadRef> culprits{};  ///< each once; the waiters, where no thread can be blamed
  std::vector<SignUse> signs{};       ///< that it holds work up
  std::vector<DiagnosisOutcome> diagnoses{};
};

/// The end of a wait chain that did not become a finding.
struct Dismissal {
  std::string stage{};
  model::Cause cause = model::Cause::Unknown;
  std::string reason{};
  std::vector<SignUse> signs{};
};

struct ProcessExplanation {
  std::string label{};
  std::vector<PackUse> packs{};
  std::vector<StackReading> stacks{};      ///< the culprits' first, and idle ones last
  std::vector<FindingReading> findings{};  ///< the verdict first
  std::vector<Dismissal> dismissed{};
  std::vector<WaitReading> waits{};
};

struct Explanation {
  std::vector<ProcessExplanation> processes{};
  std::vector<model::Warning> warnings{};
  bool is_narrowed = false;
};

/// With a `thread`, named as for `ThreadFilter::followed`, it has only the processes, stacks, waits and dismissals that
/// the thread has a part in. Throws `std::invalid_argument` if there is no such thread.
Explanation explain(const model::Recording& recording, const rules::RuleBook& book,
                    const std::optional<std::string>& thread = std::nullopt);

}  // namespace dumpdiag::describe
