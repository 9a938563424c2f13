#include "report/text/page.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>
#include <ostream>

#include "report/printable.hpp"

namespace dumpdiag::report {
namespace {

constexpr std::array<std::string_view, 6> kEscapes{"", "\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[1;32m"};

/// Deeper indents leave too little of a narrow terminal to read.
constexpr std::size_t kLeastRoom = 16;

/// The C library knows the widths, but tells them only in a UTF-8 locale, which the user's need not be.
std::size_t columns_of(char32_t code) {
  if (code < 0x80) return 1;
  static const locale_t kUtf8 = [] {
    const locale_t neutral = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return neutral != nullptr ? neutral : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nullptr);
  }();
  const locale_t before = uselocale(kUtf8);
  const int columns = wcwidth(static_cast<wchar_t>(code));
  uselocale(before);
  return columns < 0 ? 1 : columns;
}

/// How many of the first bytes of `text` fit in `columns`.
std::size_t fitting(std::string_view text, std::size_t columns) {
  std::size_t offset = 0;
  while (offset < text.size()) {
    const auto [code, length] = first_character(text.substr(offset));
    const std::size_t needed = columns_of(code);
    if (needed > columns) break;
    columns -= needed;
    offset += std::max<std::size_t>(length, 1);
  }
  return offset;
}

/// Where to end a line that has room for `length` bytes of `text`.
std::size_t break_in(std::string_view text, std::size_t length, std::size_t columns) {
  auto space = text.rfind(' ', length);
  // "(11 s)" is read as one word.
  constexpr std::size_t kShortAside = 12;
  if (const auto open = text.rfind(" (", space); open != std::string_view::npos && open > 0) {
    const auto close = text.substr(0, open + kShortAside).find(')', open);
    if (close != std::string_view::npos && close > space) space = open;
  }
  if (space != std::string_view::npos && space > 0) {
    const std::string_view rest = text.substr(space + 1);
    const std::size_t next_line = fitting(rest, columns);
    if (next_line == rest.size() || rest.substr(0, next_line + 1).find(' ') != std::string_view::npos) return space;
  }
  const auto mark = text.find_last_of(" -./:;,_$", length - 1);
  if (mark == std::string_view::npos || mark < length / 2) return length;
  return text[mark] == ' ' ? mark : mark + 1;
}

}  // namespace

std::size_t width_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    columns += columns_of(code);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return columns;
}

std::string shortened(std::string_view text, std::size_t width) {
  constexpr std::string_view kEllipsis = "...";
  std::string safe = printable(text);
  const std::size_t whole = width_of(safe);
  if (whole <= width || width <= kEllipsis.size()) return safe;
  const std::size_t kept = width - kEllipsis.size();
  std::string_view tail = std::string_view(safe).substr(fitting(safe, whole - kept / 2));
  // The cut fell inside a wide character.
  if (width_of(tail) > kept / 2) tail.remove_prefix(first_character(tail).length);
  return safe.substr(0, fitting(safe, kept - kept / 2)).append(kEllipsis).append(tail);
}

std::string fitted(std::string_view text, std::size_t width) {
  std::string safe = shortened(text, width);
  safe.append(width - std::min(width_of(safe), width), ' ');
  return safe;
}

Page& Page::add(std::string_view text, Style style) {
  const std::string safe = printable(text);
  if (options_.color && style != Style::Plain) {
    out_ << kEscapes[static_cast<std::size_t>(style)] << safe << "\x1b[0m";
  } else {
    out_ << safe;
  }
  column_ += width_of(safe);
  return *this;
}

Page& Page::wrap(std::string_view text, Style style) {
  const std::size_t columns = std::max(room(), kLeastRoom);
  const std::size_t indent = width() - std::min(columns, width());
  const std::string safe = printable(text);
  for (std::string_view rest = safe; !rest.empty();) {
    if (rest.size() < safe.size() || (column_ > indent && fitting(rest, room()) < rest.size())) {
      end();
      add(std::string(indent, ' '));
    }
    std::size_t length = fitting(rest, columns);
    if (length < rest.size()) length = break_in(rest, length, columns);
    add(rest.substr(0, length), style);
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', length), rest.size()));
  }
  return *this;
}

void Page::end_with(std::string_view text, Style style) {
  constexpr std::size_t kLeastGap = 2;
  const std::string safe = shortened(text, width());
  const std::size_t length = width_of(safe);
  if (column_ > 0 && kLeastGap + length > room()) end();
  add(std::string(room() - std::min(length, room()), ' ')).add(safe, style).end();
}

void Page::end() {
  out_ << '\n';
  column_ = 0;
}

}  // namespace dumpdiag::report
