// Percona Toolkit's pt-pmp, which prints each distinct stack of a gdb dump once, with a count.

#include <array>
#include <unordered_set>

#include "parse/format.hpp"
#include "parse/native/native_dump.hpp"
#include "parse/native/readable_name.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::pt_pmp {
namespace {

/// Other text has counts and commas too, so the first stack must have one of these in it, or a C++ name.
constexpr auto kCommonFunctions =
    std::to_array<std::string_view>({"start_thread", "clone", "clone3", "main", "poll", "epoll_wait", "select", "read",
                                     "recv", "write", "send", "accept", "nanosleep", "clock_nanosleep"});

struct Row {
  std::uint64_t count = 0;
  std::string_view stack;
};

//      12 pthread_cond_wait,ns::Queue::pop(queue.h:31),libstdc++::??(libstdc++.so.6),start_thread,clone
std::optional<Row> read_row(std::string_view line) {
  const std::string_view count = leading_digits(line);
  line.remove_prefix(count.size());
  if (count.empty() || count.starts_with('0') || !line.starts_with(' ')) return std::nullopt;
  line = trim(line);
  if (line.empty() || is_digit(line.front()) || contains(line, " ")) return std::nullopt;
  return Row{to_integer(count).value_or(UINT64_MAX), line};
}

/// A name is either whole, with commas between its template arguments, or cut off at its first space with its
/// brackets left open. So a comma ends a frame unless it is between brackets that do close.
std::vector<std::string_view> split_frames(std::string_view stack) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> ends_before_bracket;
  for (std::size_t at = 0; at < stack.size(); ++at) {
    if (stack.substr(0, at).ends_with("operator")) at = std::min(stack.find_first_not_of("<>-", at), stack.size() - 1);
    if (stack[at] == ',') ends.push_back(at);
    if (stack[at] == '<') ends_before_bracket.push_back(ends.size());
    if (stack[at] == '>' && !ends_before_bracket.empty()) {
      ends.resize(ends_before_bracket.back());
      ends_before_bracket.pop_back();
    }
  }
  ends.push_back(stack.size());
  std::vector<std::string_view> frames;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    const std::string_view frame = stack.substr(start, end - start);
    start = end + 1;
    // What is left after a name that was cut off at ", ": nothing, its place, or an argument.
    const bool is_argument = contains(before(frame, "("), "=") && !contains(frame, "operator") && !contains(frame, "<");
    if (!frame.empty() && !is_argument && (!frame.starts_with('(') || frame.starts_with("(anon")))
      frames.push_back(frame);
  }
  return frames;
}

bool is_common_function(std::string_view frame) {
  const std::string name = readable_name(frame);
  return std::ranges::count(kCommonFunctions, name) > 0 || name.starts_with("pthread_") ||
         (name != kUnknownFunction && is_wait_primitive(name));
}

std::optional<Opening> find_opening(std::string_view line) {
  const std::optional<Row> row = read_row(line);
  if (!row || !contains(row->stack, ",")) return std::nullopt;
  // Not an IPv6 address.
  const std::string_view first = before(row->stack, ",");
  const bool has_cpp_name = contains(first, "::") && first.find_first_not_of("0123456789abcdef:.[]") != kNowhere;
  const bool is_stack = has_cpp_name || std::ranges::any_of(split_frames(row->stack), is_common_function);
  return opening_at(is_stack ? 0 : kNowhere, Opening::Kind::Hint);
}

class PtPmpParser final : public Parser {
 public:
  explicit PtPmpParser(const Context& context) : builder_(context.builder), lines_(context.lines), dump_(context) {}

  Step take(std::string_view line) override {
    if (line.empty()) return Step::Taken;
    const std::optional<Row> row = read_row(line);
    if (!row) return Step::Past;
    // One run lists each stack once, the most common first.
    if (row->count > last_count_ || stacks_.contains(std::string(row->stack))) {
      dump_.begin_next(lines_.number());
      stacks_ = {};
    }
    stacks_.emplace(row->stack);
    last_count_ = row->count;
    add_stack(row->stack);
    builder_.multiply_last_thread(row->count);
    return Step::Taken;
  }

 private:
  void add_stack(std::string_view stack) {
    model::Thread& thread = dump_.begin_thread("", "");
    // A bracket in a string argument makes pt-pmp print pieces of the string as if they were frames.
    const bool has_string = contains(stack, "\"");
    std::string_view last_place;
    for (const std::string_view frame : split_frames(stack)) {
      if (has_string && !is_common_function(frame)) break;
      add_frame(frame, last_place);
    }
    thread.stack_cut = has_string;
    dump_.end_thread();
  }

  // ns::Queue::pop(queue.h:31)     read(libc.so.6)     libaio::??     ::Cart::add, from an anonymous namespace
  void add_frame(std::string_view text, std::string_view& last_place) {
    FrameText frame;
    const std::string_view place = text.ends_with(')') ? text.substr(std::min(text.rfind('('), text.size() - 1)) : "";
    const std::string_view inside = place.size() > 2 ? place.substr(1, place.size() - 2) : "";
    // An inlined frame is given the place of the frame before it.
    if (is_source_place(inside) && place != last_place) frame.source = inside;
    if (contains(inside, ".so")) frame.module = inside;
    last_place = place;
    const std::string name = (text.starts_with("::") ? "(anonymous namespace)" : "") + std::string(text);
    if (!contains(text, "::??")) {
      frame.function = name;
    } else if (frame.module.empty()) {
      frame.module = before(text, "::??");
    }
    dump_.add_frame(frame);
  }

  DumpBuilder& builder_;
  const input::Lines& lines_;
  NativeDump dump_;
  std::unordered_set<std::string> stacks_;
  std::uint64_t last_count_ = UINT64_MAX;
};

}  // namespace

Format format() { return {"pt-pmp", {",start_thread"}, find_opening, make_parser<PtPmpParser>}; }

}  // namespace dumpdiag::parse::pt_pmp
