#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/redact/secrets.hpp"

// What private text looks like in any product. A "*" may stand for digits anywhere, as it does in a pool's name.
namespace dumpdiag::redact::shapes {

using model::Private;
using Parts = std::vector<model::PrivatePart>;

inline constexpr std::size_t kNowhere = std::string_view::npos;

/// IPv4 and IPv6, but not versions, times or C++ names.
void find_addresses(std::string_view text, Parts& parts);
/// Names with a domain, but not packages, files or settings.
void find_hosts(std::string_view text, const CodeNames& code, Parts& parts);
/// URLs, and the folders under a user's home.
void find_locations(std::string_view text, Parts& parts);

enum class Source : std::uint8_t { AnyText, ThreadName };
/// The values of keys such as "password", "user" and "host".
void find_keyed(std::string_view text, Source source, Parts& parts);

/// All that is safe to look for in any text. The parts may overlap.
Parts in_text(std::string_view text, const CodeNames& code);
/// Shapes that mean something else in a sentence or a path, such as "db01:5432".
Parts in_thread_name(std::string_view name);
/// Names inside a larger part, such as a URL's host, that may also turn up by themselves.
Parts inside(std::string_view text, const model::PrivatePart& part);

/// "Logger", as against "db" and "DB".
bool is_class_name(std::string_view word);
/// "org.shop", as against "shop.org".
bool is_package(std::string_view name);
bool is_file_extension(std::string_view word);
/// Whether it has letters and digits mixed as a generated token has, and as no word or counter does.
bool looks_random(std::string_view value);
/// A word of dumpdiag's own sentences, or one that many threads are named with.
bool is_everyday_word(std::string_view word);

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
/// Any byte of a character beyond ASCII counts.
inline bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || is_capital(letter) || static_cast<unsigned char>(letter) >= 0x80;
}
inline bool is_alphanumeric(char letter) { return is_letter(letter) || is_digit(letter); }
/// Whether a word starts or ends at `at`. "acmeOrders2" has three.
inline bool is_boundary(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  const char left = text[at - 1];
  const char right = text[at];
  return !is_alphanumeric(left) || !is_alphanumeric(right) || is_digit(left) != is_digit(right) ||
         (!is_capital(left) && is_capital(right));
}
std::string lower_case(std::string_view text);

/// Whether `word` is in `list`, which has a space before and after each.
inline bool is_one_of(std::string_view list, std::string_view word) {
  return !word.empty() && list.find(std::string(" ").append(word).append(" ")) != std::string_view::npos;
}

}  // namespace dumpdiag::redact::shapes
