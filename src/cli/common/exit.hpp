#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace dumpdiag::cli {

/// `run` also passes on any status of its command's.
enum class Exit : std::uint8_t { Done = 0, Matched = 1, Usage = 2, Input = 3, TimedOut = 124 };

/// A reason to stop that the library has no part in.
class Failure : public std::runtime_error {
 public:
  Failure(Exit exit, const char* code, const std::string& message)
      : std::runtime_error(message), exit_(exit), code_(code) {}

  Exit exit() const { return exit_; }
  const char* code() const { return code_; }

 private:
  Exit exit_;
  const char* code_;
};

}  // namespace dumpdiag::cli
