#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::report::html {

class Markup;
class Subject;

/// Dumps in a row, counted from 0, and without `end`.
struct DumpRange {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// A table has a column for each dump, so a long series is cut into bands that fit a screen and a sheet of paper.
struct Bands {
  std::vector<DumpRange> all{};
  std::size_t opening = 0;              ///< the one that is shown first
  std::optional<DumpRange> incident{};  ///< the verdict's dumps, if they are only a part of a long series
};

Bands bands_of(const describe::ProcessReport& process);

/// A chart of all the dumps, which leads to their bands.
void write_overview(Markup& html, const Subject& subject, const Bands& bands);

}  // namespace dumpdiag::report::html
