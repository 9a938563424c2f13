#pragma once

#include <set>
#include <vector>

#include "capture/target/process.hpp"

namespace dumpdiag::capture {

/// The processes that descend from this one's children, other than those that it had already. While it lives, orphans
/// among them become this process's children, so that not even a daemon gets away.
class Descendants {
 public:
  Descendants();
  Descendants(const Descendants&) = delete;
  Descendants& operator=(const Descendants&) = delete;
  ~Descendants();

  /// Parents before their children.
  std::vector<Listed> members() const;
  /// Asks them all to end, and kills those that have not after a while.
  void end() const;

 private:
  std::set<std::pair<pid_t, std::uint64_t>> strangers_;  ///< with their start times
};

}  // namespace dumpdiag::capture
