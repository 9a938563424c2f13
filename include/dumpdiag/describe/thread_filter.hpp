#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/describe/thread_list.hpp"

namespace dumpdiag::describe {

/// Which threads to look at. A thread in a dump passes if it matches something in each list that is not empty. A
/// pattern matches text that contains it either literally or as a regular expression, since names are full of "$",
/// "[" and "*".
struct ThreadFilter {
  std::vector<std::string> names{};
  std::vector<std::string> stages{};
  std::vector<std::string> frames{};
  std::vector<model::State> states{};
  std::vector<Occupation> activities{};
  std::uint64_t dump = 0;  ///< counted from 1; 0 for all
  /// A thread's id or whole name, or else a lock's id, or else a pattern for a name. A thread whose name matches in one
  /// dump does in all.
  std::optional<std::string> followed{};

  bool empty() const {
    return names.empty() && stages.empty() && frames.empty() && states.empty() && activities.empty() && dump == 0 &&
           !followed;
  }
};

/// Takes out the appearances that do not pass. Threads and groups keep their places, so their numbers stay the same.
/// Throws `std::invalid_argument` for a dump that no process has, and for a pattern that is neither found literally nor
/// a regular expression.
void apply_filter(const ThreadFilter& filter, ThreadList& listing);

}  // namespace dumpdiag::describe
