#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "dumpdiag/report/text.hpp"

namespace dumpdiag::report {

enum class Style : std::uint8_t { Plain, Bold, Dim, Red, Yellow, Green };

inline Style style_of(describe::Status status) {
  using enum describe::Status;
  return status >= Congested ? Style::Red : status == Inconclusive ? Style::Yellow : Style::Green;
}

/// In a terminal's columns, of which a Chinese character takes two and a combining accent none.
std::size_t width_of(std::string_view text);
/// `text` made printable, and with its middle left out if it is wider than `width`.
std::string shortened(std::string_view text, std::size_t width);
/// The same, and padded if it is narrower.
std::string fitted(std::string_view text, std::size_t width);

/// In place of `fmt::join`, which, like `fmt::formatted_size`, compiles all of fmt again in each unit that uses it.
template <typename Items>
std::string joined(const Items& items, std::string_view between) {
  std::string text;
  for (const auto& item : items) text += fmt::format("{}{}", &item == &items.front() ? "" : between, item);
  return text;
}

/// Lines of text for a terminal. Everything that passes through is made printable.
class Page {
 public:
  Page(std::ostream& out, const TextOptions& options) : out_(out), options_(options) {}

  std::size_t width() const { return options_.width; }
  /// What is left of this line.
  std::size_t room() const { return width() > column_ ? width() - column_ : 0; }

  /// Starts a line.
  Page& add(std::string_view text, Style style = Style::Plain);
  /// Continues it word by word, with further lines indented to here. Only a word wider than a line is broken.
  Page& wrap(std::string_view text, Style style = Style::Plain);
  /// Ends it with `text` at the right margin, on a line of its own if there is no room.
  void end_with(std::string_view text, Style style = Style::Dim);
  void end();

 private:
  std::ostream& out_;
  const TextOptions& options_;
  std::size_t column_ = 0;
};

}  // namespace dumpdiag::report
