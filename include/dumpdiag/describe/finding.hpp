#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/diagnose/grades.hpp"
#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/model/vocabulary.hpp"

// The result of a diagnosis. It owns all its text, so it outlives the dumps. docs/json.md explains each field.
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

/// Threads at the end of the chain that have the same stack.
struct Culprits {
  std::vector<ThreadRef> threads{};
  std::vector<SharedFrame> stack{};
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
  std::string detail{};
  bool is_root = false;
  std::vector<ChainLink> waits_on{};
};

struct Evidence {
  std::string text{};
  std::optional<Place> place{};
};

/// The application's code nearest to where the culprits are.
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
  std::string headline{};
  std::string summary{};
  std::string lead{};  ///< the summary without a closing sentence that only spells out the thread's name
  std::string stage{};
  std::string rule{};
  std::string signature{};
  std::optional<Where> where{};
  std::vector<Culprits> culprits{};
  std::vector<ChainNode> chain{};
  std::vector<Evidence> evidence{};
  std::vector<std::string> advice{};  ///< what to do
  std::string owner{};                ///< who should act
  std::string restart{};              ///< whether a restart helps
  std::vector<std::string> avoid{};   ///< what not to change
  std::optional<Span> span{};
  std::string caused_by{};  ///< the label of the process whose finding explains this one
  std::optional<Known> known{};

  bool is_ongoing() const { return !span || span->is_ongoing; }
};

/// The functions in the culprits' stacks, each once.
std::vector<std::string> functions_of(const Finding& finding);

/// `advice`, `restart` and `avoid`, for a format that has one list for them.
std::vector<std::string> all_advice(const Finding& finding);

/// What is worth a look although nothing is known to wait for it.
struct Concern {
  ConcernKind kind = ConcernKind::Stuck;
  std::string text{};
  std::vector<ThreadRef> threads{};
};

/// How a process differs from its baseline, or from its replicas.
struct Change {
  std::string text{};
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
