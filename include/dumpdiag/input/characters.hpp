#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace dumpdiag::input {

// Unlike <cctype>, these do not depend on the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_hex_digit(char c) {
  // A bit for each character from "0" on, since a branch on the digits of an address is a coin toss.
  constexpr std::uint64_t kFromZero = 0x007E0000007E03FF;
  const auto offset = static_cast<unsigned char>(c - '0');
  return offset < 64 && ((kFromZero >> offset) & 1) != 0;
}
/// Of a letter or a digit.
constexpr char to_lower(char c) { return static_cast<char>(c | ('a' - 'A')); }
/// Control characters count, such as the "\r" at a line's end, but not the escape that starts a colour code.
constexpr bool is_space(char c) { return static_cast<unsigned char>(c) <= ' ' && c != '\x1B'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes and returns the first line of `text`.
constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

bool is_ascii(std::string_view text);

/// A path or a name from the system as valid UTF-8, with U+FFFD for whatever is not.
std::string to_utf8(std::string_view text);

}  // namespace dumpdiag::input
