#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/model/symbols.hpp"

namespace dumpdiag::model {

/// A thread's state as the dump states it, which often misleads; see `diagnose` for what it is really doing.
enum class State : std::uint8_t { Unknown, Runnable, Blocked, Waiting, TimedWaiting, New, Terminated };

/// A monitor, synchronizer or mutex. Equal ids mean the same lock within one dump only, since objects move.
struct Lock {
  TextId id = 0;
  TextId type = 0;  ///< its class, with dots
};

/// A lock that a thread owns now. A monitor that it gave up in `wait()`, or has yet to get, is not one.
struct HeldLock {
  Lock lock{};
  std::optional<std::uint32_t> frame{};  ///< the place in the stack that took it, where the dump says
};

/// What a thread is stopped on, where the dump says.
struct Blocker {
  enum class Kind : std::uint8_t {
    Enter,      ///< to take a monitor or mutex, also to take it back after being notified
    Notify,     ///< in `Object.wait`, with the monitor released
    Park,       ///< parked on a lock, condition, future or any other object
    ClassInit,  ///< for a class's initialiser: `lock.type` is the class if the dump names it, and there is no id
  };

  Kind kind = Kind::Enter;
  Lock lock{};
  std::optional<std::uint32_t> owner{};  ///< index in `Dump::threads`, where the dump names the owner outright
  bool owner_gone = false;  ///< the dump names an owner that is not among its threads: it ended with the lock held
};

/// The object that a native frame's method was called on: its `this` or `self`.
struct FrameObject {
  std::uint32_t frame = 0;  ///< the place in the stack
  std::uint64_t address = 0;

  bool operator==(const FrameObject&) const = default;
};

/// What the system says that a thread is blocked on, at the other end of a file descriptor.
struct Endpoint {
  enum class Kind : std::uint8_t { None, Socket, Pipe, File, Device };
  enum class Operation : std::uint8_t { Read, Write, Connect, Sync };

  Kind kind = Kind::None;
  Operation operation = Operation::Read;
  TextId name = 0;  ///< the peer's address or the path, if it has one

  auto operator<=>(const Endpoint&) const = default;
};

/// Why a thread is in the input, if not just as one of all.
enum class Suspicion : std::uint8_t {
  None,
  Pasted,    ///< somebody picked it out of a dump
  Overdue,   ///< it is the main thread of a command that has run out of time
  Reported,  ///< a watchdog says that it is stuck
};

/// One thread in one dump.
struct Thread {
  std::string name{};         ///< never empty: a nameless thread is called by its id, or else by its place
  std::string id{};           ///< unique in the dump and the same in every dump of the process; empty if there is none
  std::string native_id{};    ///< the operating system's id, in decimal; empty if there is none
  std::uint64_t address = 0;  ///< of the VM's own record of it, which never moves; 0 if the dump has none
  State state = State::Unknown;
  StackId stack = 0;
  std::optional<double> cpu_ms{};  ///< used since the thread started
  std::optional<double> age_s{};   ///< since the thread started
  /// Its use of one core over a short sample near the dump, from hot_threads or `top -H`.
  std::optional<double> cpu_percent{};
  std::optional<double> stuck_s{};      ///< for how long, where a watchdog says
  std::optional<double> waited_s{};     ///< for at least how long it has been in this wait, where the runtime says
  TextId wait_reason = 0;               ///< in the runtime's own words, such as "chan send"
  std::optional<FrameId> created_by{};  ///< the call that started it, where the dump says
  std::uint64_t parent = 0;             ///< the id of the goroutine that started it, where the dump says
  std::string carrier{};  ///< the id of the thread that a virtual thread is mounted on, where the dump says
  std::vector<HeldLock> holds{};
  std::optional<Blocker> blocker{};
  std::vector<FrameObject> objects{};  ///< innermost first
  std::optional<int> descriptor{};     ///< the file descriptor of the native call that it is in
  Endpoint endpoint{};
  std::uint64_t line = 0;  ///< of its header in the source
  bool named = true;       ///< false if `name` was made from its id or place
  bool is_virtual = false;
  bool is_uninterruptible = false;  ///< in the kernel, as on a disk or a network file system
  Suspicion suspicion = Suspicion::None;
  bool stack_cut = false;  ///< its outer frames are missing
};

/// When a dump was taken, by its own clock.
struct Time {
  std::string iso{};   ///< ISO 8601, with a zone only if the dump gave one
  double seconds = 0;  ///< since 1970, reading a time without a zone as UTC
};

/// In how many of the scheduler's periods a cgroup has run so far, and in how many it used up its CPU limit.
struct Throttling {
  std::uint64_t periods = 0;
  std::uint64_t throttled = 0;
};

struct ChildProcess {
  std::uint64_t pid = 0;
  std::string name{};
};

/// The threads of one process at one moment.
struct Dump {
  std::string source{};  ///< the path as given, with "!" before an archive's member
  std::uint64_t line = 0;
  std::string format{};
  std::optional<Time> time{};
  std::optional<bool> complete{};  ///< unknown in a format with no end marker
  std::optional<std::uint64_t> pid{};
  std::string process_name{};        ///< the node or server, where the dump names it
  std::string stream{};              ///< the pod or unit that printed it, in a log of several
  std::string runtime{};             ///< the VM and its version; empty if not stated
  bool is_native = false;            ///< from a debugger or an unwinder, not from a JVM
  bool is_go = false;                ///< its threads are goroutines
  bool has_cut_lines = false;        ///< at a column, so that any name or frame may be only a part
  bool lists_monitors = false;       ///< a held monitor would show in `Thread::holds`
  bool lists_synchronizers = false;  ///< so would a held java.util.concurrent lock, as with `jstack -l`
  std::vector<Thread> threads{};
  /// Virtual threads that are shown only inside their carriers' entries. JDK 21 gives them no frames.
  std::vector<Thread> mounted{};
  /// The members of a deadlock that the JVM reports by names which `threads` lacks, as `jstack -F` does.
  std::vector<std::string> unlisted_deadlock{};
  std::vector<ChildProcess> children{};
  std::optional<Throttling> throttling{};
};

/// Something that the user should know about the input, although the run went on.
struct Warning {
  std::string code{};
  std::string message{};  ///< whole, with the file's name in it
  std::string source{};   ///< empty if it is about no one file
};

/// Everything that was read in one run, with the dumps in input order.
struct Recording {
  Symbols symbols{};
  std::vector<Dump> dumps{};
  std::vector<Warning> warnings{};
};

}  // namespace dumpdiag::model
