#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/describe/sentence.hpp"
#include "dumpdiag/diagnose/grades.hpp"
#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/model/vocabulary.hpp"

// The result of a diagnosis. It owns all its text, so it outlives the dumps.
// docs/reference/json.md explains each field.
namespace dumpdiag::describe {

using diagnose::ConcernKind;
using diagnose::Confidence;
using diagnose::Occupation;
using diagnose::Status;

/// A line of the input.
struct Place {
  std::string source{};
  std::uint64_t line = 0;
};

struct ThreadRef {
  std::string name{};
  std::string id{};
  Place place{};
};

struct StackFrame {
  std::string function{};
  std::string file{};
  std::uint32_t line = 0;
};

/// Thousands of stacks may have the same few hundred frames, and a finding is copied to be a verdict.
using SharedFrame = std::shared_ptr<const StackFrame>;

/// A lock that a thread holds or wants.
struct LockUse {
  std::string id{};  ///< empty if the dump does not name the lock
  std::string type{};
  bool is_held = false;
  std::optional<std::uint32_t> frame{};  ///< the place in the stack, where the dump says
};

/// Threads at the end of the chain that have the same stack.
struct Culprits {
  std::vector<ThreadRef> threads{};
  std::vector<SharedFrame> stack{};
  std::vector<LockUse> locks{};  ///< those of the first thread
};

struct ChainLink {
  std::string id{};
  std::string kind{};
  bool proven = false;
};

/// Threads of one stage that play the same part in a chain.
struct ChainNode {
  std::string id{};
  std::string stage{};
  std::size_t thread_count = 0;
  std::size_t stage_size = 0;
  Occupation activity = Occupation::Waiting;
  Sentence detail{};
  Sentence brief{};  ///< the detail without the function that they wait in
  bool is_root = false;
  std::vector<ChainLink> waits_on{};
  std::vector<std::uint32_t> members{};  ///< in the threads of the dump that `place` is in
  Place place{};                         ///< of the first of them
  std::string thread{};                  ///< the name of a cycle's member, which has a node to itself
};

struct Evidence {
  Sentence text{};
  std::optional<Place> place{};
};

/// One step of a cycle of waits: threads that hold what the step before them wants.
struct CycleStep {
  ThreadRef thread{};
  std::size_t others = 0;  ///< further members with the same wait
  Sentence holds{};
  Sentence wants{};
  std::vector<LockUse> locks{};  ///< those that the two name
  bool proven = false;
  Sentence text{};  ///< all of that
};

/// The code that best says where the culprits are.
struct Where {
  StackFrame frame{};
  Place place{};
  std::optional<StackFrame> caller{};  ///< the application's next class out, since `frame` may serve many callers
};

/// The dumps that have a problem, counting from 1, and their times.
struct Span {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::string from{};
  std::string to{};
  bool is_ongoing = true;
};

/// What a team has written down about a problem.
struct Known {
  std::string note{};
  std::string link{};   ///< any text that the team gave, so not necessarily a web address
  std::string match{};  ///< "database in OrderDao.find"; empty if the entry is for one signature
};

/// A problem, or the verdict that there is none. Empty text stands for null.
struct Finding {
  std::string process{};
  Status status = Status::Inconclusive;
  std::optional<model::Cause> cause{};
  std::optional<model::Symptom> symptom{};
  Confidence confidence = Confidence::Low;
  Sentence headline{};
  Sentence summary{};
  Sentence lead{};  ///< the summary without a closing sentence that only spells out the thread's name
  std::string stage{};
  std::string rule{};
  std::string signature{};
  std::optional<Where> where{};
  std::vector<Culprits> culprits{};
  std::vector<ChainNode> chain{};
  std::vector<CycleStep> cycle{};  ///< each waits for the next, and the last for the first
  std::vector<Evidence> evidence{};
  std::vector<Sentence> advice{};  ///< what to do
  Sentence owner{};                ///< who should act
  Sentence restart{};              ///< whether a restart helps
  std::vector<Sentence> avoid{};   ///< what not to change
  std::optional<Span> span{};
  std::string caused_by{};  ///< the label of the process whose finding explains this one
  std::optional<Known> known{};
  std::string_view noun = "thread";  ///< or "goroutine"

  bool is_ongoing() const { return !span || span->is_ongoing; }
};

/// The functions in the culprits' stacks, each once.
std::vector<std::string> functions_of(const Finding& finding);

/// `advice`, `restart` and `avoid`, for a format that has one list for them.
std::vector<Sentence> all_advice(const Finding& finding);
/// `cycle` and `evidence`, likewise.
std::vector<Evidence> all_evidence(const Finding& finding);

/// What is worth a look although nothing is known to wait for it.
struct Concern {
  ConcernKind kind = ConcernKind::Stuck;
  Sentence text{};
  std::vector<ThreadRef> threads{};
};

/// How a process differs from its baseline, or from its replicas.
struct Change {
  Sentence text{};
  std::string stage{};
  std::string function{};
  double before = 0;
  double now = 0;
  bool is_cpu = false;  ///< the figures are cores, and not threads
};

struct StageCounts {
  std::size_t idle = 0;
  std::size_t waiting = 0;
  std::size_t working = 0;
};

struct StageReport {
  std::string name{};
  std::vector<StageCounts> dumps{};
};

/// Whether work is held up in a dump: not at all, in a burst, or by a finding.
enum class Backlog : std::uint8_t { None, Brief, Lasting };

struct DumpReport {
  Place place{};
  std::string format{};
  std::string time{};
  std::size_t thread_count = 0;
  std::optional<bool> complete{};
  std::uint32_t number = 1;  ///< among all the dumps of its process
  Backlog backlog = Backlog::None;
};

struct ProcessReport {
  std::string label{};
  std::optional<std::uint64_t> pid{};
  std::string runtime{};
  Finding verdict{};
  std::vector<Finding> findings{};  ///< most serious first
  std::vector<Concern> concerns{};
  std::vector<Change> changes{};
  std::vector<Evidence> harmless{};  ///< what looks alarming and is not, with the reason
  std::vector<StageReport> stages{};
  std::vector<DumpReport> dumps{};
};

struct Report {
  Finding verdict{};
  std::vector<ProcessReport> processes{};
  std::vector<model::Warning> warnings{};
};

/// Whether any verdict or finding of at least `least` confidence has one of `statuses`. Deadlocked counts as congested.
bool has_status(const Report& report, const std::vector<Status>& statuses, Confidence least);

/// Whether any process has a concern of one of `kinds`.
bool has_concern(const Report& report, const std::vector<ConcernKind>& kinds);

}  // namespace dumpdiag::describe

template <>
struct dumpdiag::model::Vocabulary<dumpdiag::describe::Backlog> {
  static constexpr auto kWords = words("none", "brief", "lasting");
};
