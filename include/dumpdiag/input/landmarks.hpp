#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "dumpdiag/input/cues.hpp"

namespace dumpdiag::input {

/// How to tell the text of interest from what surrounds it.
struct Landmarks {
  Cues cues;
  /// Where a dump's heading or a thread's header surely starts in a line.
  std::optional<std::size_t> (*find_opening)(std::string_view line);

  bool has_cue(std::string_view text) const { return cues.find(text) != std::string_view::npos; }
};

}  // namespace dumpdiag::input
