#include "dumpdiag/input/prefix.hpp"

#include <algorithm>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {

std::string_view take_token(std::string_view& text) {
  const auto is_part = [&](std::size_t at) {
    if (is_letter(text[at]) || is_digit(text[at])) return true;
    return at > 0 && at + 1 < text.size() && is_digit(text.front()) && is_digit(text[at - 1]) &&
           is_digit(text[at + 1]) && std::string_view(".,:/-").find(text[at]) != std::string_view::npos;
  };
  std::size_t size = 0;
  while (size < text.size() && is_part(size)) ++size;
  const std::string_view token = text.substr(0, std::max<std::size_t>(size, 1));
  text = trim(text.substr(token.size()));
  return token;
}

bool is_number_token(std::string_view token) {
  return is_digit(token.front()) || (std::ranges::all_of(token, is_hex_digit) && std::ranges::any_of(token, is_digit));
}

Prefix::Prefix(std::string_view sample) : sample_(trim(sample)) {}

std::string_view Prefix::strip(std::string_view line) const {
  // Neighbouring lines mostly share even their time stamp.
  if (line.starts_with(sample_) && (line.size() == sample_.size() || is_space(line[sample_.size()]))) {
    return trim(line.substr(sample_.size()));
  }
  std::string_view rest = line;
  for (std::string_view sample = sample_; !sample.empty();) {
    if (rest.empty()) return line;
    const std::string_view expected = take_token(sample);
    const std::string_view found = take_token(rest);
    if (found != expected && !(is_number_token(found) && is_number_token(expected))) return line;
  }
  return rest;
}

}  // namespace dumpdiag::input
