#include "input/records/wrapping.hpp"

#include <array>
#include <map>

#include "input/records/record.hpp"

namespace dumpdiag::input {
namespace {

/// No terminal is narrower, and so no short line of a dump is taken for a full one.
constexpr std::size_t kLeastWidth = 60;

std::size_t width_of(std::string_view line, std::size_t tab_width) {
  std::size_t width = 0;
  for (const unsigned char byte : line) {
    const bool continues_character = (byte & 0xC0U) == 0x80;
    width += byte == '\t' ? tab_width - width % tab_width : continues_character || byte == '\r' ? 0 : 1;
  }
  return width;
}

/// Whether `next` is a line of its own, whatever came before it.
bool starts_anew(std::string_view so_far, std::string_view next) {
  const std::string_view text = trim(next);
  // HotSpot has two spaces of its own before a lock's or a stack's address.
  const bool is_indented =
      next.starts_with('\t') || (next.starts_with("  ") && !text.starts_with('<') && !text.starts_with('['));
  if (text.empty() || is_indented || text.starts_with("java.lang.Thread.State")) return true;
  // A log's prefix is much the same on every line.
  constexpr std::size_t kPrefixSample = 8;
  if (next.size() > kPrefixSample && so_far.starts_with(next.substr(0, kPrefixSample))) return true;
  if (so_far.ends_with(' ') || std::ranges::count(so_far, '"') % 2 == 1) return false;
  constexpr auto kStarts = std::to_array<std::string_view>({"\"", "at ", "- ", "Thread ", "Locked ", "JNI ", "0x0"});
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return next.starts_with(start); }) ||
         (next.starts_with('#') && is_stack_line(next));
}

/// Only these lines show a wrapping. Around a dump, text may have lines of any length.
bool is_frame_or_header(std::string_view line) {
  constexpr auto kParts = std::to_array<std::string_view>({"\tat ", "  at ", "prio=", " <0x", " 0x0000"});
  return line.starts_with("at ") ||
         std::ranges::any_of(kParts, [&](std::string_view part) { return line.find(part) != std::string_view::npos; });
}

}  // namespace

std::optional<Wrapping> Wrapping::find(std::string_view sample) {
  std::vector<std::pair<std::string_view, bool>> long_lines;  // with whether more of it follows
  for (std::string_view line = take_line(sample); !sample.empty();) {
    const std::string_view next = take_line(sample);
    if (line.size() + 8 >= kLeastWidth && is_frame_or_header(line))
      long_lines.emplace_back(line, !starts_anew(line, next));
    line = next;
  }
  const auto broken = std::ranges::count(long_lines, true, &std::pair<std::string_view, bool>::second);
  if (broken < 2) return std::nullopt;
  for (const std::size_t tab_width : {8, 1}) {
    std::map<std::size_t, std::ptrdiff_t> broken_by_width;
    for (const auto& [line, goes_on] : long_lines) broken_by_width[width_of(line, tab_width)] += goes_on ? 1 : 0;
    // A mail program breaks between words, at all sorts of widths.
    const auto [width, count] = *broken_by_width.rbegin();
    const auto is_unfinished = [&](const auto& entry) {
      const std::string_view text = trim(entry.first);
      return entry.second && width_of(entry.first, tab_width) == width && !text.ends_with(')') && !text.ends_with(']');
    };
    if (width >= kLeastWidth && count * 3 >= broken * 2 && std::ranges::any_of(long_lines, is_unfinished))
      return Wrapping(width, tab_width);
  }
  return std::nullopt;
}

std::optional<std::string_view> Wrapping::joint(std::string_view so_far, std::string_view piece,
                                                std::string_view next) const {
  const std::size_t width = width_of(piece, tab_width_);
  if (width > width_ || width + 1 < width_ || starts_anew(so_far, next)) return std::nullopt;
  if (width == width_) return "";
  // Some terminals drop a space at the end of a row.
  return piece.ends_with(')') || piece.ends_with(']') ? std::nullopt : std::optional<std::string_view>(" ");
}

}  // namespace dumpdiag::input
