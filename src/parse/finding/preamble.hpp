#pragma once

#include <array>
#include <string>
#include <string_view>

#include "dumpdiag/input/prefix.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// The last few lines that belonged to no dump. Tools print the time and the process id there, before anything
/// shows that a dump follows.
class Preamble {
 public:
  void add(std::string_view line);
  void clear() { count_ = 0; }
  /// Gives `dump` what the lines before it say.
  void describe(model::Dump& dump, const input::Prefix& prefix) const;

 private:
  std::array<std::string, 64> lines_;  ///< a ring, with room for all that gdb says as it starts
  std::size_t count_ = 0;
};

}  // namespace dumpdiag::parse
