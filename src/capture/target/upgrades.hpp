#pragma once

#include <string>
#include <vector>

#include "capture/target/process.hpp"

namespace dumpdiag::capture {

/// What was replaced on disk since a process started. gdb reads the new files by the old names, and then prints
/// plausible stacks that are wrong. eu-stack reads a deleted file from the process's memory.
struct Upgrades {
  bool has_new_program = false;
  std::vector<std::string> libraries{};  ///< by path

  /// Whether one is a library that nearly every stack starts in.
  bool affect_every_stack() const;
};

Upgrades find_upgrades(const Process& process);

}  // namespace dumpdiag::capture
