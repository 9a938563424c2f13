#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <optional>

#include "redact/shapes.hpp"

namespace dumpdiag::redact::shapes {
namespace {

struct Quad {
  std::array<int, 4> octets{};  ///< -1 for "*"
  std::size_t size = 0;

  bool is_private() const {
    const int first = octets[0];
    const int second = octets[1];
    return first == 10 || first == 127 || (first == 192 && second == 168) ||
           (first == 172 && second >= 16 && second <= 31);
  }
};

/// The four octets that `text` starts with.
std::optional<Quad> quad_at(std::string_view text, char separator) {
  constexpr std::size_t kMostDigits = 3;
  Quad quad;
  for (int& octet : quad.octets) {
    if (quad.size > 0) {
      if (!text.substr(quad.size).starts_with(separator)) return std::nullopt;
      ++quad.size;
    }
    const std::string_view rest = text.substr(quad.size, kMostDigits + 1);
    const std::string_view digits = rest.substr(0, rest.starts_with('*') ? 1 : rest.find_first_not_of("0123456789"));
    if (digits.empty() || digits.size() > kMostDigits || (digits.size() > 1 && digits.front() == '0'))
      return std::nullopt;
    octet = digits == "*" ? -1 : std::stoi(std::string(digits));
    if (octet > UINT8_MAX) return std::nullopt;
    quad.size += digits.size();
  }
  return quad;
}

/// "v1.2.3.4", "ojdbc-11.2.0.4.jar" and "12.2.1.4.0". Four bare numbers could be either, and are taken for an address.
bool is_version(std::string_view before, const Quad& quad, std::string_view after) {
  constexpr std::size_t kNear = 12;
  before.remove_prefix(before.size() - std::min(before.size(), kNear));
  const std::string lead = lower_case(before.substr(0, before.find_last_not_of(" -_=:.") + 1));
  const std::string word = lead.substr(lead.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1);
  if (is_one_of(" version release jdk jre ", word)) return true;
  if (quad.is_private()) return false;
  if (is_one_of(" v ver build so java ", word)) return true;
  if (after.size() > 1 && (after.front() == '.' || after.front() == '-')) {
    const std::string_view rest = after.substr(1, kNear);
    // BSD's tools write a port after a dot.
    if (after.front() == '.' && is_digit(rest.front()))
      return std::ranges::find_if_not(rest, is_digit) - rest.begin() < 2;
    const std::string next = lower_case({rest.begin(), std::ranges::find_if_not(rest, is_letter)});
    if (is_one_of(" jar war ear so final release ga snapshot rc alpha beta ", next)) return true;
  }
  // No host has the address of its network.
  return quad.octets[3] == 0 && quad.octets[0] != 0 && !after.starts_with('/') && !after.starts_with(':');
}

void find_ipv4(std::string_view text, Parts& parts) {
  for (std::size_t start = 0; start < text.size(); ++start) {
    if ((!is_digit(text[start]) && text[start] != '*') || (start > 0 && is_digit(text[start - 1]))) continue;
    const std::string_view before = text.substr(0, start);
    for (const char separator : {'.', '-', '_'}) {
      const auto quad = quad_at(text.substr(start), separator);
      if (!quad) continue;
      const bool follows_number = start > 1 && before.back() == separator && is_digit(text[start - 2]);
      // Clouds name a machine "ip-10-0-3-7". Other dashed numbers are mostly dates and counters.
      const bool is_address =
          separator == '.'
              ? (quad->is_private() || !follows_number) && !is_version(before, *quad, text.substr(start + quad->size))
              : before.ends_with("ip-") || before.ends_with("ec2-") || (quad->is_private() && !follows_number);
      if (!is_address) continue;
      parts.push_back({Private::Address, start, quad->size});
      start += quad->size - 1;
      break;
    }
  }
}

bool is_ipv6(std::string_view text) {
  // "add::face" and "Db1::add" are C++.
  if (text.size() >= INET6_ADDRSTRLEN || std::ranges::none_of(text, is_digit) || is_class_name(text)) return false;
  std::string plain(text);
  std::ranges::replace(plain, '*', '1');
  in6_addr address{};
  return inet_pton(AF_INET6, plain.c_str(), &address) == 1;
}

/// The address in a run of hexadecimal digits and colons, which may start with a word's end, and end in a port.
std::optional<model::PrivatePart> ipv6_in(std::string_view text, std::size_t start, std::size_t end) {
  const auto is_inside_word = [&](std::size_t at) {
    return at > 0 && at < text.size() && (is_alphanumeric(text[at - 1]) || text[at - 1] == '_') &&
           (is_alphanumeric(text[at]) || text[at] == ':');
  };
  const std::string_view run = text.substr(start, end - start);
  for (const std::size_t from : {std::size_t{0}, run.find(':') + 1}) {
    for (const std::size_t to : {run.size(), run.find_last_not_of('.') + 1, run.rfind(':')}) {
      const bool runs_on = to == run.size() && end < text.size() && (is_letter(text[end]) || text[end] == '_');
      if (from < to && !runs_on && !is_inside_word(start + from) && is_ipv6(run.substr(from, to - from)))
        return model::PrivatePart{Private::Address, start + from, to - from};
    }
  }
  return std::nullopt;
}

void find_ipv6(std::string_view text, Parts& parts) {
  constexpr std::string_view kLetters = "0123456789abcdefABCDEF:.*";
  for (std::size_t colon = text.find(':'); colon != kNowhere;) {
    const std::size_t start = text.find_last_not_of(kLetters, colon) + 1;
    const std::size_t end = std::min(text.find_first_not_of(kLetters, colon), text.size());
    if (const auto part = ipv6_in(text, start, end)) parts.push_back(*part);
    colon = text.find(':', end);
  }
}

}  // namespace

void find_addresses(std::string_view text, Parts& parts) {
  find_ipv4(text, parts);
  find_ipv6(text, parts);
}

}  // namespace dumpdiag::redact::shapes
