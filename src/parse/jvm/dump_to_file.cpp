// jcmd Thread.dump_to_file in its plain form. `Preamble` reads its three lines of heading.

#include "parse/format.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::dump_to_file {
namespace {

// #29 "request-1" virtual                                              JDK 21
// #29 "request-1" virtual RUNNABLE 2026-03-02T10:15:00.220517768Z      JDK 25
std::size_t find_header(std::string_view line) {
  const std::size_t open = line.find(" \"");
  const std::size_t hash = open == kNowhere ? kNowhere : line.rfind('#', open);
  if (hash == kNowhere || !is_number(line.substr(hash + 1, open - hash - 1)) || line.rfind('"') == open + 1)
    return kNowhere;
  std::string_view rest = trim(line.substr(line.rfind('"') + 1));
  consume(rest, "virtual");
  return rest.empty() || to_state(first_word(rest)) ? hash : kNowhere;
}

std::optional<Opening> find_opening(std::string_view line) {
  return opening_at(find_header(line), Opening::Kind::Thread);
}

class DumpToFileParser final : public Parser {
 public:
  explicit DumpToFileParser(const Context& context) : builder_(context.builder), entry_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (line.starts_with('#') && find_header(line) == 0) {
      model::Thread& thread = entry_.begin(quoted(line));
      thread.id = leading_digits(line.substr(1));
      std::string_view rest = trim(line.substr(line.rfind('"') + 1));
      thread.is_virtual = consume(rest, "virtual");
      thread.state = to_state(first_word(rest)).value_or(model::State::Unknown);
      builder_.dump().lists_monitors |= !rest.empty();
      return Step::Taken;
    }
    if (entry_.take(line)) return Step::Taken;
    entry_.pass_over(line);
    return Step::Unknown;
  }

 private:
  DumpBuilder& builder_;
  JavaEntry entry_;
};

}  // namespace

Format format() {
  return {"jcmd-plain", {"\"Reference Handler\"", "\" virtual"}, find_opening, make_parser<DumpToFileParser>};
}

}  // namespace dumpdiag::parse::dump_to_file
