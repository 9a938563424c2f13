#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::capture {

/// A dump could not be taken or kept. The message has the remedy.
class CaptureError : public std::runtime_error {
 public:
  /// `code` must be a literal.
  CaptureError(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}
  const char* code() const { return code_; }

 private:
  const char* code_;
};

inline constexpr auto kToolNames = std::to_array<std::string_view>({"attach", "jcmd", "jstack", "gdb", "eu-stack"});

/// When to ask a JVM who owns its java.util.concurrent locks, for which it stops to walk its whole heap.
enum class LockOwners : std::uint8_t { IfAwaited, Always, Never };

/// What to take, and where to put it.
struct Plan {
  int pid = 0;
  std::uint64_t count = 5;
  /// From the end of one dump to the start of the next, so that the process runs however slow the tool is.
  std::chrono::milliseconds interval = std::chrono::seconds(5);
  /// For each run of a tool. gdb can need half a minute to load a large program's symbols.
  std::chrono::milliseconds timeout = std::chrono::minutes(1);
  std::string folder{};  ///< empty for a new one, named after the process and the time
  std::string tool{};    ///< one of `kToolNames`, or empty for the best at hand
  LockOwners lock_owners = LockOwners::IfAwaited;
  /// For how long to wait for a stall, keeping only the last `count` dumps; zero to take just those.
  std::chrono::milliseconds watch{};
};

/// What was taken.
struct Capture {
  std::string folder{};
  std::vector<std::string> files{};  ///< one for each dump of this series
  std::vector<model::Warning> warnings{};
  int signal = 0;  ///< that interrupted the series, if one did
};

using Progress = std::function<void(const std::string& line)>;
/// Whether these files show a stall.
using ShowsStall = std::function<bool(const std::vector<std::string>& files)>;

/// The process that has this id, or else the only one with this name. Throws `CaptureError`.
int find_pid(const std::string& id_or_name);

/// Takes a series of dumps of a live process, and gives `progress` a line for each. Throws `CaptureError` if not even
/// one can be taken; a later failure ends the series with a warning. Only a watch needs `shows_stall`.
Capture take_series(const Plan& plan, const Progress& progress, const ShowsStall& shows_stall = {});

}  // namespace dumpdiag::capture
