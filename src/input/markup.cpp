#include "input/markup.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace dumpdiag::input {
namespace {

struct Rewrite {
  RE2 pattern;
  const char* replacement;
};

/// An entity, a colour code, a NUL or a byte that is not ASCII. It has no branch, for the sake of the loop below.
bool is_suspect(char c) { return (int{c == '&'} | int{c == '\x1B'} | int{static_cast<signed char>(c) <= 0}) != 0; }

/// A loop of fixed length with no exit, which compilers turn into a few vector instructions.
constexpr std::size_t kVectorBytes = 16;
inline bool block_has_suspect(const char* block) {
  std::array<std::uint8_t, kVectorBytes> flags{};
  for (std::size_t at = 0; at < kVectorBytes; ++at) flags[at] = is_suspect(block[at]) ? UINT8_MAX : 0;
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(flags);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

bool may_have_markup(std::string_view line) {
  if (line.empty()) return false;
  if (line.front() == '<' || line.back() == '>') return true;
  if (line.size() < kVectorBytes) return std::ranges::any_of(line, is_suspect);
  for (std::size_t at = 0; at + kVectorBytes < line.size(); at += kVectorBytes) {
    if (block_has_suspect(line.data() + at)) return true;
  }
  return block_has_suspect(line.data() + line.size() - kVectorBytes);
}

void strip_markup(std::string& line) {
  // Not any tag, since dumps have <init> and <0x00000000b5702b80> of their own.
  static const std::array<Rewrite, 9> rewrites{{
      {{R"(\x1B(?:\[[0-9;:?]*.|\(.)?|[\x00\x{200B}\x{FEFF}])"
        R"(|(?i)</?(?:a|b|i|em|strong|span|font|code|tt|td|ul|table|tbody|html|body)(?:[ /][^<>]*)?>)"},
       ""},
      {{R"((?i)(?:</?(?:br|p|div|li|tr|pre|h[123])(?:[ /][^<>]*)?>)+)"}, "\n"},
      {{R"([\xA0\x{2002}-\x{200A}\x{202F}]|&(?:nbsp|emsp|#0*9|#0*32|#160|#x[aA]0);)"}, " "},
      {{R"((?m)^[ \t]*[•◦–—])"}, "-"},
      {{"&(?:quot|#0*34|#x22);"}, "\""},
      {{"&(?:apos|#0*39|#x27|#821[67]);"}, "'"},
      {{"&(?:lt|#0*60|#x3[cC]);"}, "<"},
      {{"&(?:gt|#0*62|#x3[eE]);"}, ">"},
      {{"&(?:amp|#0*38|#x26);"}, "&"},
  }};
  static const std::array<Rewrite, 2> curly_quotes{{{{"[“”„]"}, "\""}, {{"[‘’]"}, "'"}}};
  // Beside straight quotes, curly ones are part of a name.
  if (line.find('"') == std::string::npos) {
    for (const auto& [pattern, replacement] : curly_quotes) RE2::GlobalReplace(&line, pattern, replacement);
  }
  for (const auto& [pattern, replacement] : rewrites) RE2::GlobalReplace(&line, pattern, replacement);
}

}  // namespace dumpdiag::input
