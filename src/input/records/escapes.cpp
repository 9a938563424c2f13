#include "input/records/escapes.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

namespace dumpdiag::input {
namespace {

/// A header and two frames. It spares nearly every line the patterns below.
constexpr std::size_t kLeastForSeveralLines = 200;

}  // namespace

std::string unescaped(std::string_view text) {
  constexpr auto kEscapes = std::to_array<std::pair<std::string_view, char>>({{"\\n", '\n'},
                                                                              {"\\t", '\t'},
                                                                              {"\\r", '\r'},
                                                                              {"\\\"", '"'},
                                                                              {"\\\\", '\\'},
                                                                              {"\\/", '/'},
                                                                              {"\\u003c", '<'},
                                                                              {"\\u003e", '>'},
                                                                              {"#012", '\n'},
                                                                              {"#011", '\t'},
                                                                              {"#015", '\r'}});
  std::string plain;
  while (!text.empty()) {
    const auto* escape = text.front() != '\\' && text.front() != '#'
                             ? kEscapes.end()
                             : std::ranges::find_if(kEscapes, [&](auto each) { return text.starts_with(each.first); });
    plain += escape == kEscapes.end() ? text.front() : escape->second;
    text.remove_prefix(escape == kEscapes.end() ? 1 : escape->first.size());
  }
  return plain;
}

bool has_escaped_lines(std::string_view line) {
  if (line.size() < kLeastForSeveralLines) return false;
  if (line.find("#012") != std::string_view::npos) return true;
  if (line.find("\\n") == std::string_view::npos) return false;
  static const RE2 frame(R"(\\n(?:\\t|\s)*(?:at \S+\(|#0 ))", RE2::Latin1);
  return RE2::PartialMatch(line, frame);
}

bool has_lost_line_ends(std::string_view line) {
  // A header can be long too, but has few brackets.
  if (line.size() < kLeastForSeveralLines || std::ranges::count(line, '(') < 3) return false;
  static const RE2 frames(R"(\)\s+at \S+\(.*\)\s+at \S+\(|\s#0\s+0x.*\s#1\s+0x)", RE2::Latin1);
  return RE2::PartialMatch(line, frames);
}

void restore_line_ends(std::string& line) {
  static const RE2 java(
      R"(\s+(at [^\s(]+\(|- (?:[Ll]ocked |eliminated |None\b|<|waiting (?:to|on) |parking to )|java\.lang\.Thread\.State:)"
      R"(|"[^"]*"(?::| (?:#\d|daemon |prio=|os_prio=|Id=|- Thread t@))|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d |Full thread dump)"
      R"(|Threads class SMR|Locked ownable|Number of locked|JNI global|No compile task|Compiling:|Carrying virtual)"
      R"(|Mounted virtual|Found (?:one|a total|\d)|Java stack information|={10,}|waiting to lock monitor)"
      R"(|waiting for ownable|which is held by))");
  static const RE2 date_and_banner(R"((:\d\d) (Full thread dump))");
  static const RE2 native(R"(\s+(#\d+\s|Thread \d+ \(|TID \d+:))");
  RE2::GlobalReplace(&line, line.find("java.lang.") == std::string::npos ? native : java, "\n\\1");
  RE2::GlobalReplace(&line, date_and_banner, "\\1\n\\2");
}

}  // namespace dumpdiag::input
