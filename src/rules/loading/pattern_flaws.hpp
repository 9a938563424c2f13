#pragma once

#include <string>
#include <string_view>

namespace dumpdiag::rules {

/// What a frame pattern is compared with, besides functions.
struct TriedOn {
  bool files = false;    ///< a native frame's module and source file
  bool classes = false;  ///< the class of a monitor
};

/// Why no frame, as the parsers give it, can match `pattern`, and what to write instead. Empty if one can.
std::string flaw_of(std::string_view pattern, TriedOn tried_on);

}  // namespace dumpdiag::rules
