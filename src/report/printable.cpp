#include "report/printable.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "dumpdiag/report/text.hpp"

namespace dumpdiag::report {

Character first_character(std::string_view text) {
  std::int32_t length = 0;
  UChar32 code = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): that is inside ICU's macro
  U8_NEXT(bytes, length, static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH)), code);
  return code < 0 ? Character{} : Character{static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

bool acts_on_terminal(char32_t code) {
  if (code >= ' ' && code <= '~') return false;
  const auto point = static_cast<UChar32>(code);
  return (U_GET_GC_MASK(point) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
         u_hasBinaryProperty(point, UCHAR_BIDI_CONTROL) != 0;
}

std::string printable(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    if (length <= 1 && (length == 0 || acts_on_terminal(code))) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (acts_on_terminal(code)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      safe += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

}  // namespace dumpdiag::report
