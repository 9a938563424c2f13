#pragma once

#include <string>
#include <string_view>

namespace dumpdiag::input {

/// Takes a word, a number or a time, or else one character, from a trimmed and non-empty `text`.
std::string_view take_token(std::string_view& text);
/// "15", "2026-03-02T10:15:00Z" or "5f3a9c", as against the name "app01".
bool is_number_token(std::string_view token);

/// What a container runtime, a logger or a mail program puts before every line, known from one sample:
///
///     Mar 02 10:15:00 app01 java[4312]:
///
/// Another line has the prefix if it has the same words and punctuation. Numbers and spacing may differ.
class Prefix {
 public:
  Prefix() = default;
  explicit Prefix(std::string_view sample);

  bool empty() const { return sample_.empty(); }
  /// `line` without the prefix, or all of it if it has none. `line` is trimmed, and so is the result.
  std::string_view strip(std::string_view line) const;

 private:
  std::string sample_;
};

}  // namespace dumpdiag::input
