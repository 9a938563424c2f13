#include "dumpdiag/input/characters.hpp"

#include <unicode/unistr.h>

#include <numeric>

namespace dumpdiag::input {

bool is_ascii(std::string_view text) {
  return std::accumulate(text.begin(), text.end(), 0U, [](unsigned bits, unsigned char byte) { return bits | byte; }) <
         0x80;
}

std::string to_utf8(std::string_view text) {
  std::string valid;
  return icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
}

}  // namespace dumpdiag::input
