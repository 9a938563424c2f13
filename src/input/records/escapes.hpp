#pragma once

#include <string>
#include <string_view>

// Many lines that have come to stand on one.
namespace dumpdiag::input {

/// `text` with what "\n", "\t", "\"" and their like stand for, and rsyslog's "#012" and "#011".
std::string unescaped(std::string_view text);

/// Whether `line` has stacks in it whose line ends are escaped.
bool has_escaped_lines(std::string_view line);

/// Whether `line` has stacks in it whose line ends have become spaces.
bool has_lost_line_ends(std::string_view line);
/// Puts them back, before whatever starts a line of a dump.
void restore_line_ends(std::string& line);

}  // namespace dumpdiag::input
