#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/rule_book.hpp"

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
      joined{};               ///< those of `dumps` that were joined from several, or shortened
  std::uint32_t skipped = 0;  ///< how many of the process's dumps come before these
  std::uint32_t total = 0;    ///< and how many it has in all
};

/// The dumps from `first` to `last`, counting from 0.
Series slice(const Series& series, std::uint32_t first, std::uint32_t last);

/// Sorts the dumps into processes, in the order in which those first appear.
std::vector<Series> find_series(const model::Recording& recording, const rules::RuleBook& book,
                                std::vector<model::Warning>& warnings);

}  // namespace dumpdiag::diagnose
