#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/input/sources.hpp"
#include "dumpdiag/parse/read.hpp"

namespace dumpdiag::triage {

/// A line without its byte order mark or its line end.
struct TextLine {
  std::string_view source;
  std::uint64_t number = 0;
  std::string_view text;

  /// "FILE:LINE", for messages.
  std::string place() const;
};

/// What a file is read as.
struct TextKind {
  const char* name;        ///< for messages: "a list of tickets"
  const char* error_code;  ///< of the `BatchError` for a file that is not one
  std::size_t longest_line;
  bool may_be_folder = false;
  bool has_paths = false;  ///< whose bytes must stay as they are
  parse::ReadOptions reading{};
};

/// Visits the lines of a file as people save them: in any encoding, with any line ends, compressed or not, or on
/// standard input for "-". Returns the files that were empty or damaged. Throws `BatchError`.
std::vector<input::Skipped> for_each_line(const std::string& path, const TextKind& kind,
                                          const std::function<void(const TextLine&)>& visit);
/// The same, for a file that is useless unless it is whole.
void for_each_line_of_whole(const std::string& path, const TextKind& kind,
                            const std::function<void(const TextLine&)>& visit);

/// `path`, or "standard input".
std::string name_of_source(std::string_view path);

}  // namespace dumpdiag::triage
