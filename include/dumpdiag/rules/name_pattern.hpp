#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/rules/text_template.hpp"

namespace dumpdiag::rules {

/// A regular expression for thread names. It is compiled on first use, so a pack that does not apply costs nothing.
class NamePattern {
 public:
  NamePattern() = default;
  explicit NamePattern(std::string source);

  bool empty() const { return state_ == nullptr; }
  std::string_view source() const;
  /// Why it does not compile; empty if it does.
  std::string error() const;
  std::vector<std::string> capture_names() const;

  /// Whether it is found in `name`. An empty pattern matches nothing.
  bool matches(std::string_view name) const;
  /// The text of each named group that took part in a match.
  Variables captures(std::string_view name) const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace dumpdiag::rules
