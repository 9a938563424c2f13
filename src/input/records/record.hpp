#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {

/// What a log system keeps of something that a program printed.
struct Record {
  std::string text{};    ///< of one line or many
  std::string time{};    ///< as written; only ever compared
  std::string stream{};  ///< the pod, unit or file that it came from
  std::uint64_t line = 0;
};

using Records = std::vector<Record>;

/// A frame or a lock: "at a.B.c(B.java:1)", "a.B.c(B.java:1)", "- locked <0x1>" or "#12 0x7f in f ()". It is trimmed.
inline bool is_stack_line(std::string_view line) {
  if (line.starts_with("at ") || line.starts_with("- ")) return true;
  if (line.starts_with('#')) return line.size() > 1 && is_digit(line[1]);
  const std::string_view call = line.substr(0, line.find('('));
  return line.ends_with(')') && call.find('.') != std::string_view::npos && call.find(' ') == std::string_view::npos;
}

}  // namespace dumpdiag::input
