#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse::go {

/// What a function's first argument is.
enum class Role : std::uint8_t {
  Other,      ///< anything, so it is not read
  Receiver,   ///< of a method outside the runtime and `sync`
  Runtime,    ///< nothing of interest, but the wait may be further out
  Semaphore,  ///< a field of the lock, whose own method is further out
  Mutex,
  WriteLock,
  ReadLock,
  WaitGroup,
  Cond,
  Channel,
};

Role role_of(std::string_view function);

/// All that is kept of one goroutine's arguments, which may be customers' data: what it waits on, and the objects that
/// its innermost methods were called on.
class Addresses {
 public:
  void clear() { *this = {}; }
  /// Takes the frames from the innermost outwards. `depth` is the frame's place in the stack.
  void see(Role role, std::string_view arguments, std::size_t depth) {
    if (role == Role::Other || role == Role::Receiver) is_past_wait_ = true;
    if (role == Role::Receiver) see_receiver(arguments, depth);
    if (!is_past_wait_ && role != Role::Runtime) see_wait(role, arguments);
  }
  void give_to(model::Thread& goroutine, model::Symbols& symbols) const;

 private:
  /// Enough to get past a library's connection to the object that uses it, at 64 bytes a goroutine.
  static constexpr std::size_t kMaxObjects = 4;

  void see_receiver(std::string_view arguments, std::size_t depth);
  void see_wait(Role role, std::string_view arguments);

  std::array<model::FrameObject, kMaxObjects> objects_{};
  std::size_t object_count_ = 0;
  std::uint64_t semaphore_ = 0;
  std::uint64_t lock_ = 0;
  Role wait_ = Role::Other;
  bool is_past_wait_ = false;
};

/// Go 1.17 passes arguments in registers, and prints stale ones without the "?" of later versions. It is known by
/// having the braces that came with it, and no question mark.
class StaleArguments {
 public:
  void see(std::string_view arguments);
  /// Takes back what may be wrong.
  void remove_from(model::Dump& dump, const model::Symbols& symbols) const;

 private:
  bool has_braces_ = false;
  bool has_marks_ = false;
};

}  // namespace dumpdiag::parse::go
