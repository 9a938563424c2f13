#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/diagnose/scope.hpp"

namespace dumpdiag::rules {
class RuleBook;
}

// Every thread of a run, grouped by stack and followed across dumps. Like a `Report`, it owns all its text. Its parts
// refer to each other by index, never by name, so the text can be rewritten.
// docs/reference/json.md explains each field.
namespace dumpdiag::describe {

/// Whose code a frame is, by the packs.
enum class Origin : std::uint8_t { Application, Library, Runtime };
/// What a thread has to do with a confirmed problem.
enum class Part : std::uint8_t { None, Victim, Culprit };
/// Whether a thread got anywhere: `Unchanged` keeps its stack, and `Still` is known to use no CPU as well.
enum class Movement : std::uint8_t { Moving, Unchanged, Still };

struct ListedFrame {
  StackFrame source{};
  std::string module{};
  std::uint64_t address = 0;  ///< only of a frame with no symbol, which nothing else tells from its like
  Origin origin = Origin::Application;
};

/// What threads with an equal stack and activity have in common.
struct StackGroup {
  std::vector<std::uint32_t> stack{};  ///< in `ProcessThreads::frames`, innermost first
  Occupation activity = Occupation::Idle;
  std::string kind{};      ///< a word for what they wait for or work on; empty if they are idle
  std::string detail{};    ///< "blocked putting into a stream's queue"
  std::uint32_t call = 0;  ///< the place in the stack that best names the operation
  std::uint32_t site = 0;  ///< and the one where its author would say that it is
};

/// The one thread that can end another's wait.
struct Releaser {
  std::uint32_t thread = 0;  ///< in `ProcessThreads::threads`
  bool proven = false;
};

/// What a thread does with the object in a lock line.
enum class LockAction : std::uint8_t { Locked, WaitingToLock, WaitingOn, Parked, ClassInit };

/// "- locked <0x00000000fc6c0e20> (a shop.Cart)"
struct LockLine {
  std::optional<std::uint32_t> frame{};  ///< the place in the stack that it is under, where the dump says
  LockAction use = LockAction::Locked;
  std::string type{};
  std::string id{};  ///< empty if the dump gives no address
};

/// One thread in one dump.
struct Appearance {
  std::uint32_t dump = 0;
  std::uint32_t group = 0;
  std::uint64_t line = 0;
  model::State state = model::State::Unknown;
  Part part = Part::None;
  std::string name{};                   ///< empty unless it differs from the thread's first
  std::optional<double> cpu_ms{};       ///< since the thread started
  std::optional<double> cpu_used_ms{};  ///< since its last appearance
  std::optional<double> cpu_percent{};  ///< of one core: since its last appearance, or else as sampled near the dump
  std::optional<Releaser> waits_on{};
  std::vector<std::uint32_t> awaited_by{};  ///< the threads whose `waits_on` it is
  std::vector<std::uint32_t> locks{};       ///< those that it holds or waits for, in `ProcessThreads::locks`
  std::vector<std::uint32_t> lock_lines{};  ///< in `ProcessThreads::lock_lines`
};

/// A lock that is held or waited for in one dump.
struct ListedLock {
  std::uint32_t dump = 0;
  std::string id{};  ///< empty if the dump does not name the lock
  std::string type{};
  std::optional<Releaser> holder{};
  std::uint32_t holders_group = 0;
  std::vector<std::uint32_t> waiters{};
};

struct FollowedThread {
  std::string name{};
  std::string id{};
  std::string native_id{};
  std::uint64_t address = 0;
  std::uint32_t stage = 0;
  std::optional<Movement> movement{};     ///< unknown for a thread that is seen once
  std::optional<double> cpu_used_ms{};    ///< between its first appearance and its last
  std::optional<double> cpu_percent{};    ///< of one core: over the series, or else as sampled, or else over its life
  std::vector<Appearance> appearances{};  ///< in dump order; empty only if a filter has left the thread out
};

struct ProcessThreads {
  std::string label{};
  std::optional<std::uint64_t> pid{};
  std::string runtime{};
  std::vector<DumpReport> dumps{};
  std::vector<double> seconds{};  ///< of each dump since the first; empty if they have no clock
  std::vector<std::string> stages{};
  std::vector<ListedFrame> frames{};
  std::vector<StackGroup> groups{};  ///< culprits' first and idle ones last, and otherwise largest first
  std::vector<FollowedThread> threads{};
  std::vector<ListedLock> locks{};     ///< most waiters first
  std::vector<LockLine> lock_lines{};  ///< each once
  std::string_view noun = "thread";    ///< or "goroutine"
};

struct ThreadList {
  std::vector<ProcessThreads> processes{};  ///< in the order of `Report::processes`
  std::vector<model::Warning> warnings{};
};

/// `recording` must have a dump. The result depends on the arguments alone.
ThreadList list_threads(const model::Recording& recording, const rules::RuleBook& book,
                        const diagnose::Scope& scope = {});

/// The part of the threads at the end of a chain. Where they wait for somebody who is not there, they are not to blame.
Part part_of_root(std::optional<model::Cause> cause);

/// The locks of the threads that a filter has left, in order.
std::vector<const ListedLock*> locks_in(const ProcessThreads& process);

/// Who is in one group.
struct Tally {
  std::uint32_t group = 0;
  std::vector<std::size_t> counts{};     ///< by dump
  std::vector<std::uint32_t> threads{};  ///< each once
  std::vector<std::uint32_t> stages{};   ///< each once, the commonest first
  Part part = Part::None;                ///< the largest that any of them has while in the group
};

/// The groups that have a thread, in order.
std::vector<Tally> tally_groups(const ProcessThreads& process);

}  // namespace dumpdiag::describe

namespace dumpdiag::model {

template <>
struct Vocabulary<describe::Origin> {
  static constexpr auto kWords = words("application", "library", "runtime");
};
template <>
struct Vocabulary<describe::Part> {
  static constexpr auto kWords = words("", "victim", "culprit");
};
template <>
struct Vocabulary<describe::LockAction> {
  static constexpr auto kWords = words("locked", "waiting-to-lock", "waiting-on", "parked", "class-init");
};
template <>
struct Vocabulary<describe::Movement> {
  static constexpr auto kWords = words("moving", "unchanged", "still");
};

}  // namespace dumpdiag::model
