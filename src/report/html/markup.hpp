#pragma once

#include <fmt/format.h>

#include <ostream>
#include <string>
#include <string_view>
#include <type_traits>

#include "dumpdiag/describe/sentence.hpp"

namespace dumpdiag::report::html {

/// `text` made printable, and fit for an element's content or an attribute in double quotes.
std::string escaped(std::string_view text);

/// For an element's content only, since its functions, locks and settings are set as code.
std::string marked_up(const describe::Sentence& sentence);

template <std::same_as<describe::Sentence> Words>
std::string escaped(const Words& sentence) {
  return marked_up(sentence);
}

template <typename Number>
  requires std::is_arithmetic_v<Number>
Number escaped(Number number) {
  return number;
}

/// Writes HTML. Only the format, which must be a literal, is markup: every argument is escaped.
class Markup {
 public:
  explicit Markup(std::ostream& out) : out_(out) {}

  template <typename... Values>
  void operator()(fmt::format_string<decltype(escaped(std::declval<const Values&>()))...> format,
                  const Values&... values) {
    out_ << fmt::format(format, escaped(values)...);
  }

  /// The text of a JSON document, or a piece of it, inside a script element.
  void json(std::string_view text);

 private:
  std::ostream& out_;
};

}  // namespace dumpdiag::report::html
