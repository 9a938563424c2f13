#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dumpdiag/diagnose/grades.hpp"
#include "dumpdiag/diagnose/signs.hpp"
#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/facts.hpp"

// Step 2. Is a thread at rest, or in a job? If in a job, what does it wait for or work on?

namespace dumpdiag::diagnose {

using model::Cause;
using rules::Awaited;
using rules::Context;
using rules::Hint;
using rules::Primitive;

using model::is_one_of;

/// The parts of a stack that say whose work it is. Positions count from the innermost frame.
struct Outline {
  std::vector<std::uint32_t> own{};          ///< the frames that are not the runtime's, synthetic or repeats
  std::vector<std::uint32_t> application{};  ///< those of them that are no library's
  /// How many frames of `code()` are the job itself. The rest launched it, like a hand-written thread pool.
  std::size_t depth = 0;
  std::size_t wrappers = 0;              ///< how many of its first frames are a C program's own wrappers of a wait
  bool hides_entry = false;              ///< the job's outermost frames have no names
  std::optional<std::uint32_t> start{};  ///< the outermost of `own` that is no start-up wrapper
  std::optional<std::uint32_t> entry{};  ///< the same in `code()`: what job it is doing
  std::optional<std::uint32_t> test{};   ///< the application's frame that a test runner, or the like, has called
  rules::Flags<Context> contexts{};
  std::optional<std::uint32_t> loop{};  ///< the frame that makes it an event loop
  bool sounds_like_loop = false;        ///< a native frame is named like an event loop's
  std::string_view called_back_by{};    ///< the label of a client library that is further out than application code

  /// The program's frames. In a whole product, all of them may be a library's.
  std::span<const std::uint32_t> code() const { return application.empty() ? own : application; }
  std::span<const std::uint32_t> job() const { return code().first(depth); }
  /// Where the thread is, as its author would say.
  std::optional<std::uint32_t> site() const { return own.empty() ? std::nullopt : std::optional(code()[wrappers]); }
};

/// The kind of a lock that the program has made itself out of a condition, such as a row's. No dump lists its holders.
inline constexpr std::string_view kOwnLock = "own-lock";

enum class Stance : std::uint8_t { AtRest, Unsure, InJob };

/// What the threads with one stack and state are doing.
struct Reading {
  model::StackId stack = 0;
  Outline outline{};
  Signs signs{};  ///< for being in a job
  Primitive primitive = Primitive::None;
  Awaited awaited = Awaited::None;
  Cause cause = Cause::Unknown;  ///< what it is, if it is work
  bool is_timed = false;
  bool is_opaque = false;          ///< in a native method that no pack knows, which may be computing or blocked
  bool in_library_wait = false;    ///< a library, not the runtime, implements the wait
  bool is_on_channel = false;      ///< only its wait reason says that it waits, and not what for
  bool may_send = false;           ///< it is in a select, in a function that is named for handing work over
  bool is_handling = false;        ///< its callers' names say that it handles a request
  bool may_poll = false;           ///< they say that it polls or listens, so a call may be meant to last
  rules::Flags<Hint> hints{};      ///< of the frames around the wait or call
  std::optional<Cause> far_end{};  ///< of the client that it is in
  const rules::Queue* queue = nullptr;
  std::string_view label{};                   ///< of the far end
  std::string_view stream{};                  ///< what a pack calls the file that it writes, if anything
  std::string_view resource{};                ///< what it waits for, if that has a kind
  std::vector<std::string_view> uses{};       ///< the kinds of resource that it visibly has
  std::uint32_t call = 0;                     ///< the frame that best names the operation
  std::optional<std::uint32_t> acquirer{};    ///< the frame that asked for what it waits for, and will then have it
  std::optional<std::uint32_t> submission{};  ///< the outermost frame that hands a task to an executor

  Stance stance() const {
    if (signs.score() >= sign::kInJobFrom) return Stance::InJob;
    return signs.score() <= sign::kAtRestUpTo ? Stance::AtRest : Stance::Unsure;
  }
  bool in_job() const { return stance() == Stance::InJob; }
  bool at_rest() const { return stance() == Stance::AtRest; }
  bool in(Context context) const { return outline.contexts.has(context); }

  /// Whether, if it is in a job, it waits for something in the process. A reply comes from outside.
  bool waits() const { return awaited > Awaited::Work && awaited != Awaited::Reply; }
  bool awaits_result() const { return is_one_of(awaited, Awaited::Future, Awaited::Signal); }
  bool awaits_transaction() const { return resource == kOwnLock && hints.has(Hint::Transaction); }
  /// Unless others turn out to wait for it, a thread that is not known to be in a job counts as idle.
  Occupation occupation() const {
    if (!in_job()) return Occupation::Idle;
    return waits() ? Occupation::Waiting : Occupation::Working;
  }
};

/// All that a reading depends on, so that it is made once for many threads.
struct Posture {
  model::StackId stack = 0;
  model::State state = model::State::Unknown;
  model::TextId reason = 0;
  std::optional<model::Blocker::Kind> blocker{};
  std::optional<Cause> stream{};   ///< what a stream that it has locked leads to
  std::optional<Hint> endpoint{};  ///< `Socket` or `File`, where the system says which its call is on
  bool is_overdue = false;
  bool is_native = false;
  bool names_libc = false;  ///< the C library has its symbols, so a frame without a name is not one of its waits

  auto operator<=>(const Posture&) const = default;
};

Reading read_stack(const Posture& posture, const rules::Facts& facts, const model::Symbols& symbols);

}  // namespace dumpdiag::diagnose
