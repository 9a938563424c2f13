#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "dumpdiag/model/vocabulary.hpp"

// What a pack can say about a frame. docs/reference/rule-packs.md explains each word.
namespace dumpdiag::rules {

/// Whose code a frame is. Code that no pack claims is the application's.
enum class Code : std::uint8_t { Unclaimed, Application, Library, Runtime };

/// What a thread does when the frame is at the top of its stack.
enum class Primitive : std::uint8_t {
  None,
  Block,
  Sleep,
  Spin,
  SocketRead,
  SocketWrite,
  Connect,
  Accept,
  Select,
  FileRead,
  Disk,
  Dns,
  Process,
  Read,     ///< from any descriptor, or a poll for one: the callers' names say whether it is a socket's or a file's
  Write,    ///< likewise
  Compute,  ///< none of those, which a pack has no need to say
};

/// What a thread that stops inside the frame is waiting for.
enum class Awaited : std::uint8_t {
  None,
  Task,       ///< its pool's next task
  Work,       ///< work of any other kind: it is idle
  Item,       ///< a queue's next item, which is idle unless it happens in the middle of other work
  Space,      ///< room in a queue
  Lock,       ///< an exclusive or read/write lock
  Resource,   ///< a permit, or something from a pool
  Load,       ///< a value that another thread is loading
  Future,     ///< a task's result
  Signal,     ///< a latch, a barrier or another thread's end
  Reply,      ///< a remote answer, which the library's own I/O thread receives
  ClassInit,  ///< a class's initialiser
  Condition,  ///< something that its code does not reveal
};

/// What the code that a frame calls is part of.
enum class Context : std::uint8_t { Task, Scheduled, Request, EventLoop, Holding, Nested, Pinned, Job, Main };

/// What a frame's name suggests. A hint only settles what structure leaves open.
enum class Hint : std::uint8_t {
  Put,
  Take,
  Borrow,
  Call,
  Handle,
  Listen,
  Retry,
  Runaway,
  Entry,
  Submit,
  Job,
  Dispatch,
  Plumbing,
  Start,
  Launch,
  Loop,
  Lock,
  Transaction,
  Sleep,
  Timed,
  Remote,
  Input,
  Output,
  Socket,
  File,
  Room,
};

/// A set of an enumeration's values.
template <typename Enum>
class Flags {
 public:
  void add(Enum value) { bits_ |= 1U << static_cast<unsigned>(value); }
  void add(Flags other) { bits_ |= other.bits_; }
  bool has(Enum value) const { return (bits_ & (1U << static_cast<unsigned>(value))) != 0; }
  bool empty() const { return bits_ == 0; }

 private:
  std::uint32_t bits_ = 0;
};

struct Queue;

/// All that the packs say of one frame. The pointers lead into the packs, and are null where nothing is said.
struct Meaning {
  Code code = Code::Unclaimed;
  Primitive does = Primitive::None;
  Awaited waits_for = Awaited::None;
  std::optional<model::Cause> talks_to{};
  Flags<Context> contexts{};
  Flags<Hint> hints{};
  const std::string* label = nullptr;     ///< a name for the far end, such as a database's
  const std::string* resource = nullptr;  ///< the kind of thing that it lends or uses; ties waiters to holders
  const Queue* queue = nullptr;

  bool is_application() const { return code == Code::Unclaimed || code == Code::Application; }
};

/// As a pack would say it: "waits_for: space, queue: belt".
std::string describe(const Meaning& meaning);

}  // namespace dumpdiag::rules

namespace dumpdiag::model {

template <>
struct Vocabulary<rules::Code> {
  static constexpr auto kWords = words("", "application", "library", "runtime");
};
template <>
struct Vocabulary<rules::Primitive> {
  static constexpr auto kWords = words("", "block", "sleep", "spin", "socket-read", "socket-write", "connect", "accept",
                                       "select", "file-read", "disk", "dns", "process", "read", "write");
};
template <>
struct Vocabulary<rules::Awaited> {
  static constexpr auto kWords = words("", "task", "work", "item", "space", "lock", "resource", "load", "future",
                                       "signal", "reply", "class-init", "condition");
};
template <>
struct Vocabulary<rules::Context> {
  static constexpr auto kWords =
      words("task", "scheduled", "request", "event-loop", "holding", "nested", "pinned", "job", "main");
};
template <>
struct Vocabulary<rules::Hint> {
  static constexpr auto kWords =
      words("put", "take", "borrow", "call", "handle", "listen", "retry", "runaway", "entry", "submit", "job",
            "dispatch", "plumbing", "start", "launch", "loop", "lock", "transaction", "sleep", "timed", "remote",
            "input", "output", "socket", "file", "room");
};

}  // namespace dumpdiag::model
