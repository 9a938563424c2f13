#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::report {

struct TextOptions {
  bool verbose = false;
  bool color = false;
  std::size_t width = 100;
};

void write_text(std::ostream& out, const describe::Report& report, const TextOptions& options);
void write_text(std::ostream& out, const model::Recording& recording);

/// `text` with everything that a terminal would act on, and every byte that is not UTF-8, spelled out as an escape.
std::string printable(std::string_view text);

}  // namespace dumpdiag::report
