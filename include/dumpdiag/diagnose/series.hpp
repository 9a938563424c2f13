#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::diagnose {

/// Step 1. The distinct dumps of one process, oldest first.
struct Series {
  std::string label{};
  std::optional<std::uint64_t> pid{};
  std::string runtime{};
  std::vector<const model::Dump*> dumps{};
  std::vector<double> seconds{};  ///< of each dump since the first; empty if they have no clock
  bool may_be_copies = false;     ///< some are equal and have no clock to tell a copy from a process that stands still
  std::vector<std::shared_ptr<const model::Dump>>
      joined{};  ///< those of `dumps` that were made from several processes'
};

/// Sorts the dumps into processes, in the order in which those first appear.
std::vector<Series> find_series(const model::Recording& recording, std::vector<model::Warning>& warnings);

}  // namespace dumpdiag::diagnose
