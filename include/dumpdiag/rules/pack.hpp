#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/rules/meaning.hpp"
#include "dumpdiag/rules/name_pattern.hpp"

// A rule pack in memory. docs/reference/rule-packs.md describes the file that each struct comes from.
namespace dumpdiag::rules {

/// Function names, in which "*" stands for any text.
using FramePatterns = std::vector<std::string>;

/// Why a stage's threads matter, or do not, when nobody in the dump waits for them.
enum class Role : std::uint8_t { None, Request, EventLoop, Critical, Background, Collector, Carrier };

/// A number that `--set` can change.
struct Value {
  std::string name{};
  double number = 0;
  std::string about{};
};

/// Threads with one job.
struct Stage {
  std::string id{};
  std::string name{};   ///< a template; threads for which it differs are separate stages
  std::string label{};  ///< a template for what to call one of its threads
  NamePattern threads{};
  FramePatterns frames{};
  Role role = Role::None;
  bool dedicated = false;   ///< each thread drains a queue of its own, and is under `frames` for as long as it does
  bool takes_over = false;  ///< it keeps threads of a pool that another pack knows
};

/// An edge between stages.
struct Queue {
  std::string id{};
  std::string name{};
  std::vector<const Stage*> drained_by{};
  std::optional<model::Cause> undrained_means{};
};

/// Gives a meaning to the frames that `match`, where the conditions hold.
struct FrameRule {
  FramePatterns match{};
  FramePatterns caller{};  ///< the next frame out is one of these
  FramePatterns under{};   ///< some frame further out is
  bool direct = false;     ///< only runtime frames are further in
  Meaning meaning{};

  bool is_conditional() const { return direct || !caller.empty() || !under.empty(); }
};

/// Where in a function's name a word counts.
enum class WordPlace : std::uint8_t { Method, First, Last, Class };

/// Gives hints to every function with one of these words in its name.
struct WordRule {
  std::vector<std::string> match{};
  std::vector<std::string> then{};  ///< if there are any, one must come later in the name, and both mean only this
  Flags<WordPlace> places{};
  Flags<Hint> hints{};
};

/// Threads that look alarming and are not.
struct Harmless {
  NamePattern threads{};
  FramePatterns frames{};
  bool idle = false;  ///< only while they are
  std::string reason{};
};

/// A call that a consumer must keep making.
struct Deadline {
  FramePatterns frames{};
  const Value* seconds = nullptr;
};

/// Wording for the findings that meet every condition given. An empty list is no condition.
struct Diagnosis {
  std::string id{};
  std::vector<const Stage*> stages{};   ///< the culprits'
  std::vector<const Stage*> through{};  ///< anywhere in the chain
  std::vector<model::Cause> causes{};
  std::vector<model::Symptom> symptoms{};
  FramePatterns frames{};          ///< on the culprits' stack
  FramePatterns waiting_frames{};  ///< on a victim's
  const Value* min_seconds = nullptr;
  std::vector<Awaited> waits_for{};  ///< what a culprit waits for
  std::optional<bool> alone{};       ///< there is just one culprit
  std::optional<bool> stuck{};       ///< the culprits show no progress between dumps
  std::optional<bool> still{};       ///< and their CPU times prove that
  double min_java = 0;
  std::string headline{};
  std::string summary{};
  std::string owner{};
  std::string restart{};
  std::vector<std::string> advice{};
  std::vector<std::string> avoid{};
};

/// What one file says. Its parts point at each other, so it can be moved but not copied.
struct Pack {
  Pack() = default;
  Pack(Pack&&) noexcept = default;
  Pack& operator=(Pack&&) noexcept = default;
  Pack(const Pack&) = delete;
  Pack& operator=(const Pack&) = delete;
  ~Pack() = default;

  std::string name;
  std::string title;
  std::string file;
  std::string_view text;  ///< the whole file
  bool is_built_in = false;
  std::vector<std::string> sources;
  std::vector<std::string> unverified;
  FramePatterns applies;            ///< empty if it always does
  std::vector<std::string> serves;  ///< the labels by which its clients' frames know this product
  bool fallback = false;            ///< its diagnoses serve only where no other pack speaks of the cause
  std::vector<Value> values;
  std::vector<Stage> stages;
  std::vector<Queue> queues;
  std::vector<FrameRule> frames;
  std::vector<WordRule> words;
  std::vector<Harmless> harmless;
  std::vector<Deadline> deadlines;
  std::vector<Diagnosis> diagnoses;
  std::vector<NamePattern> redact;  ///< their named groups mark what is private in a thread's name
  std::deque<std::string> texts;    ///< what `text` and the meanings point to
};

/// A pack, or an option about packs, is wrong. Each problem has the file, the place in it and the reason.
class PackError : public std::runtime_error {
 public:
  explicit PackError(const std::string& problem) : PackError(std::vector{problem}) {}
  explicit PackError(std::vector<std::string> problems)
      : std::runtime_error(problems.front()), problems_(std::move(problems)) {}

  const std::vector<std::string>& problems() const { return problems_; }

 private:
  std::vector<std::string> problems_;
};

/// The pack format that this program writes about and reads.
inline constexpr int kPackFormat = 1;

/// Reads a pack's JSON. Throws `PackError`.
Pack read_pack(std::string_view text, const std::string& file);
/// A file from rules/ that is compiled into the program.
struct BuiltInFile {
  std::string_view name;
  std::string_view text;
  std::string_view rules;  ///< the text without its examples, comments and indentation
};

/// Every run reads every built-in pack, so this leaves the checks to the tests.
Pack read_built_in_pack(const BuiltInFile& file);

}  // namespace dumpdiag::rules

template <>
struct dumpdiag::model::Vocabulary<dumpdiag::rules::Role> {
  static constexpr auto kWords = words("", "request", "event-loop", "critical", "background", "collector", "carrier");
};

template <>
struct dumpdiag::model::Vocabulary<dumpdiag::rules::WordPlace> {
  static constexpr auto kWords = words("method", "first", "last", "class");
};
