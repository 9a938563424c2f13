#pragma once

#include <map>
#include <optional>
#include <string>

#include "capture/target/process.hpp"

// The system calls that a process's threads are blocked in. Reading them takes the right to trace it, but disturbs
// nothing.
namespace dumpdiag::capture {

/// A call on one file descriptor.
struct Io {
  std::string_view operation{};  ///< read, write, connect or sync
  int descriptor = 0;
  std::string_view kind{};  ///< socket, pipe, file or device
  std::string name{};       ///< the peer's address or the path; empty if there is none

  bool operator==(const Io&) const = default;
};

/// By thread id. Empty if we may not look.
using IoByThread = std::map<pid_t, Io>;
IoByThread find_io(const Process& process);

/// The name of a call that one of its threads is in, and that fails with EINTR after a stop; empty if none is seen.
std::string_view find_interruptible_call(const Process& process);

/// Whether it has one thread, which waits for a child to end, as in a shell or make.
bool only_awaits_child(const Process& process);

}  // namespace dumpdiag::capture
