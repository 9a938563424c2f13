#include "parse/finding/preamble.hpp"

#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

/// A longer line is log text, and only its presence matters.
constexpr std::size_t kMaxLineBytes = 512;

// 21.0.10+7-LTS     25-ea+3
bool is_version(std::string_view text) {
  return !text.empty() && is_digit(text.front()) && text.find_first_of(" :") == kNowhere && !is_number(text);
}

}  // namespace

void Preamble::add(std::string_view line) { lines_[count_++ % lines_.size()] = line.substr(0, kMaxLineBytes); }

// 4426:                      4426
// 2026-03-02 10:15:00        2026-03-02T10:15:00.628101812Z
//                            21.0.10+7-LTS
void Preamble::describe(model::Dump& dump, const input::Prefix& prefix) const {
  std::string_view version;
  for (std::size_t back = 1; back <= std::min(count_, lines_.size()); ++back) {
    const std::string_view text = prefix.strip(lines_[(count_ - back) % lines_.size()]);
    if (text.empty()) continue;
    if (dump.time) {
      // A bare number is a process id only in the three-line form.
      if (text.ends_with(':') ? is_number(text.substr(0, text.size() - 1)) : is_number(text) && !version.empty()) {
        dump.pid = to_integer(text);
      }
      return;
    }
    // A code fence, or a logger's prefix, may stand before HotSpot's date.
    constexpr std::size_t kDateBytes = std::string_view("2026-03-02 10:15:00").size();
    dump.time = parse_time(text);
    if (!dump.time && back == 1 && text.size() > kDateBytes)
      dump.time = parse_time(text.substr(text.size() - kDateBytes));
    if (dump.time) {
      dump.runtime = version;
    } else {
      version = is_version(text) ? text : "";
    }
  }
}

}  // namespace dumpdiag::parse
