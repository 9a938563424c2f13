#include "input/markup.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <utility>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

constexpr char kEscape = '\x1B';

constexpr auto kReplacements = std::to_array<Replacement>({
    {"&quot;", "\""},
    {"&lt;", "<"},
    {"&gt;", ">"},
    {"&amp;", "&"},
    {"&nbsp;", " "},
    {"&apos;", "'"},
    {"&emsp;", " "},
    {"\u00A0", " "},
    {"\u2002", " "},
    {"\u2003", " "},
    {"\u202F", " "},
    {"\u200B", ""},
    {"\uFEFF", ""},
});
constexpr auto kCurlyQuotes = std::to_array<Replacement>(
    {{"\u201C", "\""}, {"\u201D", "\""}, {"\u201E", "\""}, {"\u2018", "'"}, {"\u2019", "'"}});
/// What a renderer makes of the dash before "locked".
constexpr auto kBullets = std::to_array<std::string_view>({"\u2022", "\u2013", "\u2014", "\u25E6"});

// Not any tag, since dumps have <init> and <0x00000000b5702b80> of their own.
constexpr auto kBreakTags = std::to_array<std::string_view>({"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3"});
constexpr auto kOtherTags = std::to_array<std::string_view>(
    {"a", "b", "i", "em", "strong", "span", "font", "code", "tt", "td", "ul", "table", "tbody", "html", "body"});
/// Bounds the search for the end of a tag or a colour code.
constexpr std::size_t kMaxMarkupBytes = 512;

/// An entity, a colour code, a NUL or a byte that is not ASCII. It has no branch, for the sake of the loop below.
bool is_suspect(char c) { return (int{c == '&'} | int{c == kEscape} | int{static_cast<signed char>(c) <= 0}) != 0; }

/// A loop of fixed length with no exit, which compilers turn into a few vector instructions.
constexpr std::size_t kVectorBytes = 16;
inline bool block_has_suspect(const char* block) {
  std::array<std::uint8_t, kVectorBytes> flags{};
  for (std::size_t at = 0; at < kVectorBytes; ++at) flags[at] = is_suspect(block[at]) ? UINT8_MAX : 0;
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(flags);
  return (halves[0] | halves[1]) != 0;
}

// ESC [ 0 1 ; 3 1 m
std::size_t colour_code_length(std::string_view text) {
  if (text.starts_with("\x1B(")) return std::min<std::size_t>(3, text.size());
  if (!text.starts_with("\x1B[")) return 1;
  const std::size_t end = text.substr(0, kMaxMarkupBytes).find_first_not_of("0123456789;:?", 2);
  return end == std::string_view::npos ? 2 : end + 1;
}

// <span class="frame">     <br/>     </pre>
bool take_tag(std::string_view& text, std::string& plain) {
  const std::string_view tag = text.substr(0, kMaxMarkupBytes);
  const std::size_t start = tag.starts_with("</") ? 2 : 1;
  const std::string_view head = tag.substr(start, std::string_view("strong>").size());
  std::string name(head.substr(0, head.find_first_of(" />")));
  for (char& c : name) c = is_letter(c) ? to_lower(c) : c;
  const bool breaks = std::ranges::find(kBreakTags, name) != kBreakTags.end();
  if (!breaks && std::ranges::find(kOtherTags, name) == kOtherTags.end()) return false;
  const std::size_t end = tag.find('>');
  if (end == std::string_view::npos) return false;
  if (breaks && !plain.empty() && plain.back() != '\n') plain += '\n';
  text.remove_prefix(end + 1);
  return true;
}

// &#34;     &#x3c;     &#160;
bool take_numeric_entity(std::string_view& text, std::string& plain) {
  if (!text.starts_with("&#")) return false;
  const bool is_hex = text.starts_with("&#x");
  const char* last = text.data() + text.size();
  unsigned code = 0;
  const auto [end, error] = std::from_chars(text.data() + (is_hex ? 3 : 2), last, code, is_hex ? 16 : 10);
  constexpr unsigned kNoBreakSpace = 0xA0;
  if (error != std::errc() || end == last || *end != ';' || (code >= 0x80 && code != kNoBreakSpace)) return false;
  plain += code == kNoBreakSpace ? ' ' : static_cast<char>(code);
  text = {end + 1, last};
  return true;
}

template <std::size_t N>
bool take_replacement(const std::array<Replacement, N>& table, std::string_view& text, std::string& plain) {
  for (const auto& [from, to] : table) {
    if (!text.starts_with(from)) continue;
    plain += to;
    text.remove_prefix(from.size());
    return true;
  }
  return false;
}

bool take_bullet(std::string_view& text, std::string& plain) {
  const auto* bullet = std::ranges::find_if(kBullets, [&](std::string_view mark) { return text.starts_with(mark); });
  constexpr std::size_t kMaxIndent = 32;
  if (bullet == kBullets.end() || plain.size() > kMaxIndent || !trim(plain).empty()) return false;
  plain += '-';
  text.remove_prefix(bullet->size());
  return true;
}

bool take_typography(std::string_view& text, std::string& plain, bool straighten_quotes) {
  // In Latin-1, a no-break space is this one byte. In UTF-8 it can only follow another that is not ASCII.
  if (text.front() == '\xA0' && (plain.empty() || static_cast<unsigned char>(plain.back()) < 0x80)) {
    plain += ' ';
    text.remove_prefix(1);
    return true;
  }
  return take_replacement(kReplacements, text, plain) || take_bullet(text, plain) ||
         (straighten_quotes && take_replacement(kCurlyQuotes, text, plain));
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

void strip_markup(std::string_view line, std::string& plain) {
  // Beside straight quotes, curly ones are part of a name.
  const bool straighten_quotes = line.find('"') == std::string_view::npos;
  plain.clear();
  while (!line.empty()) {
    const char first = line.front();
    if (first == kEscape || first == '\0') {
      line.remove_prefix(colour_code_length(line));
      continue;
    }
    if (first == '<' && take_tag(line, plain)) continue;
    if (first == '&' && (take_numeric_entity(line, plain) || take_replacement(kReplacements, line, plain))) continue;
    if (static_cast<unsigned char>(first) >= 0x80 && take_typography(line, plain, straighten_quotes)) continue;
    plain += first;
    line.remove_prefix(1);
  }
}

}  // namespace dumpdiag::input
