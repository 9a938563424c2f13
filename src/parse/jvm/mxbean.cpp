// What programs print from ThreadMXBean: ThreadInfo.toString, VisualVM, JConsole, Spring Boot's text, Jenkins,
// Dropwizard, OpenJ9's jstack, and home-made dumpers.

#include <array>

#include "parse/format.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::mxbean {
namespace {

// "main" daemon prio=5 Id=52 BLOCKED on a.B@131a6f53 owned by "worker" Id=58     ThreadInfo
// "main" Id=1 Group=main RUNNABLE (in native)                                    Jenkins
// "main" - Thread t@1                                                            VisualVM, Spring Boot
// "main" id=1 in WAITING on lock=a.B@131a6f53                                    JConsole
// "main" id=1 state=WAITING                                                      Dropwizard
// "main"                                                                         home-made
struct Header {
  std::size_t offset = 0;
  std::string_view name{};
  std::string_view id{};
  std::optional<model::State> state{};
  std::string_view rest{};  ///< what follows the state
};

bool starts_fields(std::string_view text) {
  constexpr auto kFirst =
      std::to_array<std::string_view>({"daemon", "prio=", "Id=", "id=", "ID=", "- Thread t@", "state="});
  return text.empty() || std::ranges::any_of(kFirst, [&](std::string_view field) { return text.starts_with(field); });
}

std::optional<Header> find_header(std::string_view line) {
  const std::size_t open = line.find('"');
  if (open == kNowhere) return std::nullopt;
  std::size_t close = line.find('"', open + 1);
  while (close != kNowhere && !starts_fields(trim(line.substr(close + 1)))) close = line.find('"', close + 1);
  if (close == kNowhere) return std::nullopt;

  Header header{.offset = open, .name = line.substr(open + 1, close - open - 1), .rest = trim(line.substr(close + 1))};
  const bool is_bare = header.rest.empty();
  bool has_java_thread = false;
  while (!header.rest.empty() && !header.state) {
    std::string_view word = take_word(header.rest);
    has_java_thread |= word.starts_with("t@");
    if (consume(word, "Id=") || consume(word, "id=") || consume(word, "ID=") || consume(word, "t@")) {
      header.id = leading_digits(word);
    }
    consume(word, "state=");
    header.state = to_state(before(word, ","));
  }
  if (header.state || has_java_thread) return header;
  // With no state, only a name at the start of its line can be a header.
  if (open != 0 || (is_bare && contains(header.name, "\""))) return std::nullopt;
  return header;
}

// Virtual machine: 4711 JVM information:
constexpr std::string_view kOpenJ9Banner = "Virtual machine: ";

std::optional<Opening> find_opening(std::string_view line) {
  if (line.ends_with("JVM information:")) return opening_at(line.find(kOpenJ9Banner), Opening::Kind::Banner);
  const auto header = find_header(line);
  if (!header) {
    // A bare name behind a prefix.
    const bool ends_in_name = line.ends_with('"') && std::ranges::count(line, '"') == 2;
    return opening_at(ends_in_name ? line.find('"') : kNowhere, Opening::Kind::Hint);
  }
  return Opening{header->id.empty() ? Opening::Kind::Hint : Opening::Kind::Thread, header->offset};
}

class MxbeanParser final : public Parser {
 public:
  explicit MxbeanParser(const Context& context) : builder_(context.builder), entry_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (entry_.take(line)) return Step::Taken;
    if (const auto header = find_header(line); header && header->offset == 0) {
      begin_thread(*header);
      return Step::Taken;
    }
    if (!builder_.has_threads() && take_openj9_heading(line)) return Step::Taken;
    // Deadlock found:     Found one Java-level deadlock:
    if (builder_.has_threads() && (contains(line, "eadlock") || contains(line, "DEADLOCK"))) {
      end_thread();
      lists_repeats_ = true;
    }
    // Prose and logs have quoted names too, but nothing of a thread's under them.
    if (is_tentative_ && entry_.at_header()) end_thread();
    entry_.pass_over(line);
    return Step::Unknown;
  }

  void finish() override { end_thread(); }

 private:
  bool take_openj9_heading(std::string_view line) {
    model::Dump& dump = builder_.dump();
    if (consume(line, kOpenJ9Banner)) {
      dump.pid = to_integer(line);
      return true;
    }
    if (!line.starts_with("JRE ") || !dump.runtime.empty()) return false;
    dump.runtime = line;
    return true;
  }

  void begin_thread(const Header& header) {
    end_thread();
    // Deadlocked threads are often listed again after the rest. The first thread again is the next dump, though.
    if (lists_repeats_ && builder_.has_thread(header.id)) {
      if (header.id != builder_.dump().threads.front().id) return;
      lists_repeats_ = false;
    }
    model::Thread& thread = entry_.begin(header.name);
    thread.id = header.id;
    thread.state = header.state.value_or(model::State::Unknown);
    entry_.read_wait_clause(header.rest);
    is_tentative_ = header.id.empty() && !header.state;
  }

  void end_thread() {
    if (is_tentative_ && entry_.at_header()) builder_.drop_thread();
    builder_.end_thread();
    entry_.close();
  }

  DumpBuilder& builder_;
  JavaEntry entry_;
  bool is_tentative_ = false;
  bool lists_repeats_ = false;
};

}  // namespace

Format format() { return {"mxbean", {"RUNNABLE", "WAITING", "BLOCKED"}, find_opening, make_parser<MxbeanParser>}; }

}  // namespace dumpdiag::parse::mxbean
