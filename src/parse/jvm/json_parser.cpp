#include "parse/jvm/json_parser.hpp"

#include <fmt/format.h>

#include <utility>

#include "parse/limits.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

/// Between two documents on one line there are only a few brackets.
constexpr std::size_t kMaxGapBytes = 64;

}  // namespace

std::size_t find_json_member(std::string_view line, std::string_view key, char bracket) {
  const std::size_t at = line.find(key);
  std::string_view rest = after(line, key);
  return consume(rest, ":") && rest.starts_with(bracket) ? at : kNowhere;
}

std::optional<Opening> json_opening(std::string_view line, std::size_t offset, Opening::Kind kind) {
  if (offset == kNowhere) return std::nullopt;
  return Opening{kind, line.substr(0, offset).find_last_not_of("{[ ") + 1};
}

Parser::Step JsonParser::take(std::string_view line) {
  const std::string format = builder_.dump().format;
  std::string piece(line);
  std::string_view text = piece;
  std::string_view held_back;
  bool moved = false;
  const auto refill = [&] {
    if (!held_back.empty()) {
      text = std::exchange(held_back, {});
      return true;
    }
    if (!lines_.next_piece()) return false;
    moved = true;
    text = piece = lines_.text();
    return true;
  };

  while (true) {
    text.remove_prefix(text.find('"'));
    if (const std::string_view brackets = enter(text); !brackets.empty()) held_back = std::exchange(text, brackets);
    builder_.dump().complete = input::read_json(text, refill, *this);
    if (builder_.dump().complete == false) {
      salvage();
      // What broke the value off may be the start of the next.
      if (moved && lines_.line_ended()) lines_.repeat();
      return Step::Last;
    }
    const std::optional<Opening> next = find_opening_(text.substr(0, kMaxGapBytes));
    if (!next) return Step::Last;
    text.remove_prefix(next->offset);
    builder_.end_dump();
    builder_.dump().format = format;
    builder_.dump().line = lines_.number();
  }
}

void JsonParser::open(const input::JsonPath& path) {
  if (path.size() == kMaxJsonDepth) builder_.refuse(fmt::format("JSON nests over {} deep", kMaxJsonDepth));
  begin(path);
}

}  // namespace dumpdiag::parse
