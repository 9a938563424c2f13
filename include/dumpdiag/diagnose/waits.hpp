#pragma once

#include <deque>
#include <limits>

#include "dumpdiag/diagnose/process.hpp"

// Step 4. Who can end each wait. Owners that a dump names are exact, dump by dump. Any other wait is explained once for
// the series, by weighing every plausible answer.

namespace dumpdiag::diagnose {

/// One answer to who can end a wait.
struct Rival {
  enum class Kind : std::uint8_t {
    Idle,     ///< nobody needs to: the waiters are idle by design
    Outside,  ///< something that the dumps do not show
    Nobody,   ///< whoever should is gone
    Threads,
  };

  Kind kind = Kind::Threads;
  Signs signs{};
  std::vector<Sighting> threads{};           ///< any one of them can, in order
  const Reading* typical = nullptr;          ///< of those threads
  Cause dead_end = Cause::Unknown;           ///< what it means that there are no threads
  std::optional<Awaited> turns_out_to_be{};  ///< if this answer shows that the wait is of another kind
  std::optional<Sighting> witness{};         ///< an idle thread that should have ended it
};

/// Like threads that wait for the same thing, in any of the dumps.
struct Wait {
  Awaited awaited = Awaited::None;
  std::vector<Sighting> waiters{};         ///< in order
  std::vector<std::uint32_t> dumps{};      ///< those that have any
  std::vector<const Reading*> readings{};  ///< the waiters', commonest first
  Sighting example{};                      ///< a waiter with the commonest
  /// Moving if any waiter got past the wait between dumps, which shows that somebody ends it. Still if none did. A wait
  /// with a time-out ends by itself, so it shows neither.
  Progress flow = Progress::Unchanged;
  bool is_in_job = false;       ///< by their stacks, or because others wait for them
  std::vector<Rival> rivals{};  ///< best first
  Confidence confidence = Confidence::Low;

  const Reading& reading() const { return *readings.front(); }
};

/// Threads of one dump that wait for the same thing, and who can end that.
struct Link {
  std::uint32_t dump = 0;
  Awaited kind = Awaited::None;
  std::vector<std::uint32_t> waiters{};
  std::vector<std::uint32_t> releasers{};  ///< any one of them can; none makes it a dead end
  Cause dead_end = Cause::Unknown;
  std::optional<Sighting> witness{};  ///< an idle thread that should have ended it
  const Wait* inferred = nullptr;     ///< null if the dump names the owner

  Sighting first() const { return {dump, waiters.front()}; }
  bool is_proven() const { return inferred == nullptr; }
  Confidence confidence() const { return is_proven() ? Confidence::High : inferred->confidence; }
};

/// Who waits for whom in one dump: each thread has at most one link.
struct WaitGraph {
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  std::vector<Link> links{};
  std::vector<std::uint32_t> link_of{};                ///< by thread
  std::vector<std::vector<std::uint32_t>> releases{};  ///< by thread: the links that it can end
  /// By thread. Unlike its reading's, this knows that a thread that others wait for is not resting, and that one in
  /// line for its turn to be idle is not waiting.
  std::vector<Occupation> occupation{};
  std::vector<std::uint32_t> taking_turns{};  ///< the threads of that second kind
};

struct Waits {
  std::deque<Wait> inferred{};
  std::vector<WaitGraph> graphs{};  ///< by dump

  Occupation occupation(Sighting at) const { return graphs[at.dump].occupation[at.thread]; }
  const Link* link_of(Sighting at) const {
    const auto id = graphs[at.dump].link_of[at.thread];
    return id == WaitGraph::kNone ? nullptr : &graphs[at.dump].links[id];
  }
};

Waits find_waits(const Process& process);

}  // namespace dumpdiag::diagnose
