// ThreadMXBean's data with a label on each line, as Hadoop's /stacks page and JConsole's Threads tab show it.
//
//     Thread 52 (IPC Server handler 3):      Name: main
//       State: BLOCKED                       State: BLOCKED on a.B@131a6f53 owned by: worker
//       Blocked on a.B@131a6f53              Total blocked: 1  Total waited: 0
//       Blocked by 58 (worker)
//       Stack:                               Stack trace:
//         a.B.run(B.java:17)                 a.B.run(B.java:17)

#include <array>

#include "parse/format.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::labelled {
namespace {

constexpr std::string_view kBanner = "Process Thread Dump:";
constexpr std::string_view kName = "Name: ";

// 58 (worker)
std::string_view name_after_id(std::string_view text) {
  const std::size_t open = text.find('(');
  return open == kNowhere ? std::string_view() : text.substr(open + 1, text.rfind(')') - open - 1);
}

/// gdb's "Thread 2 (Thread 0x7f3a (LWP 7385)):" looks the same, but is followed by no state.
std::size_t find_numbered_header(std::string_view line) {
  if (!line.ends_with("):") || contains(line, "LWP ") || contains(line, "(Thread 0x")) return kNowhere;
  const std::size_t at = line.find("Thread ");
  std::string_view rest = after(line, "Thread ");
  return is_number(take_word(rest)) && rest.starts_with('(') ? at : kNowhere;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto banner = opening_at(line.find(kBanner), Opening::Kind::Banner)) return banner;
  return opening_at(line.starts_with(kName) ? 0 : find_numbered_header(line), Opening::Kind::Hint);
}

class LabelledParser final : public Parser {
 public:
  explicit LabelledParser(const Context& context) : builder_(context.builder), entry_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (entry_.take(line) || take_header(line) || (builder_.in_thread() && take_label(line))) return Step::Taken;
    if (line.starts_with(kBanner)) return builder_.has_threads() ? Step::Past : Step::Taken;
    // 75 active threads
    if (!builder_.has_threads() && line.ends_with(" active threads")) {
      announced_ = to_integer(line);
      return Step::Taken;
    }
    // A thread that ended during the dump.
    if (line == "Inactive" && announced_ > 0U) --*announced_;
    end_unless_stated();
    entry_.pass_over(line);
    return Step::Unknown;
  }

  void finish() override {
    end_unless_stated();
    builder_.end_thread();
    if (announced_) builder_.dump().complete = builder_.dump().threads.size() >= *announced_;
  }

 private:
  bool take_header(std::string_view line) {
    const bool is_numbered = find_numbered_header(line) == 0;
    if (!is_numbered && !consume(line, kName)) return false;
    end_unless_stated();
    model::Thread& thread = entry_.begin(is_numbered ? name_after_id(line) : line);
    if (is_numbered) thread.id = leading_digits(after(line, "Thread "));
    return true;
  }

  bool take_label(std::string_view line) {
    if (consume(line, "State:")) {
      builder_.thread().state = to_state(take_word(line)).value_or(model::State::Unknown);
      entry_.read_wait_clause(line);
    } else if (consume(line, "Blocked on")) {
      builder_.wait_for(model::Blocker::Kind::Enter, builder_.lock(line));
    } else if (consume(line, "Waiting on")) {
      builder_.wait_for(model::Blocker::Kind::Notify, builder_.lock(line));
    } else if (consume(line, "Blocked by")) {
      if (is_number(first_word(line))) builder_.name_owner(name_after_id(line), first_word(line));
    } else {
      constexpr auto kOthers = std::to_array<std::string_view>({"Blocked ", "Waited ", "Total blocked", "Stack"});
      return std::ranges::any_of(kOthers, [&](std::string_view label) { return line.starts_with(label); });
    }
    return true;
  }

  /// Only a state shows that a header was one.
  void end_unless_stated() {
    if (!builder_.in_thread() || builder_.thread().state != model::State::Unknown) return;
    builder_.drop_thread();
    entry_.close();
  }

  DumpBuilder& builder_;
  JavaEntry entry_;
  std::optional<std::uint64_t> announced_;
};

}  // namespace

Format format() { return {"mxbean", {kBanner}, find_opening, make_parser<LabelledParser>}; }

}  // namespace dumpdiag::parse::labelled
