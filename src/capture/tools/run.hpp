#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "capture/descriptor.hpp"
#include "capture/interrupts.hpp"
#include "capture/target/process.hpp"

namespace dumpdiag::capture {

struct Command {
  std::vector<std::string> words{};  ///< the program's path, and its arguments
  std::vector<std::string> environment{};
  std::optional<User> user{};  ///< for root to run it as
  std::string mounts{};        ///< the mount namespace to run it in, if we may enter that
  /// Runs in place of a program, with our own user, and gives the exit status. `words` then only name it.
  std::function<int()> body{};
};

/// Drops root's rights for good.
bool become(const User& user);
/// As `exec` takes them.
std::vector<char*> pointers_to(std::vector<std::string>& texts);

/// How a program ended.
struct Ending {
  enum class Kind : std::uint8_t { Exited, Killed, TimedOut, Cancelled };

  Kind kind = Kind::Killed;
  int number = 0;  ///< its exit status, or the signal that killed it
};

struct Run {
  Ending ending{};
  Descriptor output;  ///< a file in memory, with both standard output and standard error
};

/// Runs a program without a shell, and ends it and its children at `limit` or on an interrupt, which then throws
/// `Interrupted`. A separate process keeps the limit and calls `afterwards`, so both happen even if this one is
/// suspended or killed.
Run run(const Command& command, std::chrono::milliseconds limit, const Interrupts& interrupts,
        const std::function<void(const Ending&)>& afterwards = {});

}  // namespace dumpdiag::capture
