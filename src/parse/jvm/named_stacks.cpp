// A thread's name in some wording, and then its frames: what watchdogs log, and what consoles and IDEs export.

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <map>
#include <mutex>

#include "parse/format.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::named_stacks {
namespace {

struct Wording {
  const char* format;
  std::string_view mark;  ///< every such header has it, which spares other lines the pattern
  /// With the groups `name`, `id` and `state`, and `s` or `ms` for how long a watchdog says that the thread is stuck.
  const char* pattern;
};

constexpr std::array<Wording, 8> kWordings{{
    // <BEA-000337> <[STUCK] ExecuteThread: '4' for queue: 'default' has been busy for "640" seconds working on
    {"watchdog", " has been busy for ",
     R"((?P<name>(?:\[\w+\] )?ExecuteThread: '\d+' for queue: '[^']*') has been busy for "(?P<s>[\d,.]+))"},
    // Vert.x: Thread Thread[vert.x-eventloop-thread-2,5,main] has been blocked for 9100 ms, time limit is 2000
    {"watchdog", " has been blocked for ",
     R"(Thread (?:Thread\[(?:#(?P<id>\d+),)?)?(?P<name>.*?)(?:,\d+,[^,]*\])? has been blocked for (?P<ms>\d+) ms)"},
    // Tomcat, WebSphere: Thread [http-nio-8080-exec-1] (id=[31]) has been active for [12,005] milliseconds
    {"watchdog", " has been active for ",
     R"(Thread ["\[](?P<name>.*)["\]] \((?:id=\[?(?P<id>\d+)\]?|\w+)\) has been active for \[?(?P<ms>[\d,.]+))"},
    // Paper, Spigot: Current Thread: Server thread
    {"paper", "Current Thread: ", "Current Thread: (?P<name>.*)"},
    // Daemon Thread [timer-1] id=11, (WAITING)
    {"ignition", "] id=", R"((?:Daemon )?Thread \[(?P<name>.*)\] id=(?P<id>\d+), \((?P<state>[A-Z_]+)\))"},
    // main@1 daemon, prio=5, in group 'main', status: 'RUNNING'
    {"intellij", ", in group '",
     R"(^(?P<name>.*)@(?P<id>\d+)(?: daemon)?, prio=\d+, in group '.*', status: '(?P<state>\w+)')"},
    // Pool adder [42] (RUNNABLE)
    {"jmx-console", "] (", R"(^(?P<name>.*) \[(?P<id>\d+)\] \((?P<state>RUNNABLE|BLOCKED|(?:TIMED_)?WAITING)\)$)"},
    // "main" #1 daemon thread=0x000055782e02d300 state=WAITING
    {"graalvm", " state=", R"re("(?P<name>.*)" #(?P<id>\d+)(?: daemon)? (?:thread|tid)=0x\w+ state=(?P<state>\w+))re"},
}};

/// Compiled when it is first wanted, as most runs want none.
const RE2& pattern_of(const Wording& wording) {
  static std::array<std::once_flag, kWordings.size()> compiled;
  static std::array<std::optional<RE2>, kWordings.size()> patterns;
  const auto place = static_cast<std::size_t>(&wording - kWordings.data());
  std::optional<RE2>& pattern = patterns.at(place);
  std::call_once(compiled.at(place), [&] { pattern.emplace(wording.pattern); });
  return pattern.value();
}

struct Header {
  const Wording* wording = nullptr;
  std::size_t offset = 0;
  std::map<std::string, std::string_view> parts{};
};

std::optional<Header> find_header(std::string_view line) {
  for (const Wording& wording : kWordings) {
    std::array<re2::StringPiece, 4> groups;
    if (!contains(line, wording.mark)) continue;
    const RE2& pattern = pattern_of(wording);
    const int count = pattern.NumberOfCapturingGroups() + 1;
    if (!pattern.Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups.data(), count)) continue;
    Header header{&wording, static_cast<std::size_t>(groups[0].data() - line.data())};
    for (const auto& [name, group] : pattern.NamedCapturingGroups())
      header.parts[name] = {groups.at(group).data(), groups.at(group).size()};
    return header;
  }
  return std::nullopt;
}

std::optional<Opening> find_opening(std::string_view line) {
  const auto header = find_header(line);
  return opening_at(header ? header->offset : kNowhere, Opening::Kind::Thread);
}

/// IntelliJ has the debugger's words for them.
model::State read_state(std::string_view word) {
  if (word == "RUNNING") return model::State::Runnable;
  if (word == "MONITOR") return model::State::Blocked;
  if (word == "WAIT") return model::State::Waiting;
  return word == "SLEEPING" ? model::State::TimedWaiting : to_state(word).value_or(model::State::Unknown);
}

/// A whole number, with whatever marks its thousands.
double read_count(std::string_view text) {
  double count = 0;
  for (const char c : text) count = is_digit(c) ? count * 10 + (c - '0') : count;
  return count;
}

class NamedStacksParser final : public Parser {
 public:
  explicit NamedStacksParser(const Context& context) : builder_(context.builder), entry_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (auto header = find_header(line)) {
      if (wording_ != nullptr && wording_ != header->wording) return Step::Past;
      begin_thread(*header);
      return Step::Taken;
    }
    if (builder_.in_thread() && (take_label(line) || take_frame(line))) return Step::Taken;
    // WebLogic prints the request, blank lines and all, between the name and the frames.
    if ((line.empty() && entry_.at_header()) || entry_.take(line)) return Step::Taken;
    entry_.pass_over(line);
    return Step::Unknown;
  }

  void finish() override { end_thread(); }

 private:
  void begin_thread(Header& header) {
    end_thread();
    wording_ = header.wording;
    builder_.dump().format = wording_->format;
    model::Thread& thread = entry_.begin(header.parts["name"]);
    thread.id = header.parts["id"];
    thread.state = read_state(header.parts["state"]);
    if (builder_.dump().format == "graalvm") builder_.dump().runtime = "GraalVM native image";
    // Paper's watchdog speaks only when this thread has missed its tick for seconds.
    if (builder_.dump().format == "paper" && thread.name == "Server thread")
      thread.suspicion = model::Suspicion::Reported;
    if (builder_.dump().format != "watchdog") return;
    builder_.mark_selection("is from a watchdog's log, so it has only the threads that were reported as stuck");
    if (thread.id.empty()) thread.id = thread.name;
    thread.suspicion = model::Suspicion::Reported;
    thread.stuck_s = read_count(header.parts["s"]) + read_count(header.parts["ms"]) / 1000;
  }

  /// Watchdogs also warn without a stack, and other programs say "Current Thread" too.
  void end_thread() {
    const bool is_unproven = builder_.thread().state == model::State::Unknown;
    if (builder_.in_thread() && is_unproven && (builder_.stack().empty() || !builder_.thread().stuck_s))
      builder_.drop_thread();
    builder_.end_thread();
  }

  bool take_label(std::string_view line) {
    model::Thread& thread = builder_.thread();
    if (consume(line, "PID:")) {
      // PID: 25 | Suspended: false | Native: false | State: WAITING
      thread.id = leading_digits(line);
      thread.state = read_state(after(line, "State:"));
    } else if (consume(line, "owns monitor:") || consume(line, "owns synchronizer:")) {
      thread.holds.push_back({builder_.lock(line)});
      builder_.dump().lists_monitors = builder_.dump().lists_synchronizers = true;
    } else if (consume(line, "waiting for:")) {
      // waiting for: java.lang.Object@4d5e6f (owned by 12)
      builder_.wait_for(model::Blocker::Kind::Notify, builder_.lock(first_word(line)));
      if (const auto owner = leading_digits(after(line, "(owned by")); !owner.empty()) builder_.name_owner("", owner);
    } else if (line == "Entire Thread Dump:") {
      // Paper's list has the thread that it has just reported, again.
      builder_.drop_thread();
      entry_.close();
    } else {
      // A watchdog hands its stack to the logger as an exception's.
      return entry_.at_header() &&
             (line.ends_with(": Thread blocked") || line == "java.lang.Throwable" || line == "Stack:");
    }
    return true;
  }

  bool take_frame(std::string_view line) {
    // A  SP 0x00007ffd3d5ff570 IP 0x000055d6afb744be size=64    jdk.internal.misc.Unsafe.park(Unsafe.java:56)
    if (contains(line, "SP 0x") && contains(line, " IP 0x")) {
      const std::string_view frame = line.substr(line.rfind(' ', line.find('(')) + 1);
      // Above the JDK's frames is the VM's own code for them, which HotSpot does not show.
      return frame.starts_with("com.oracle.svm.") || entry_.take(frame);
    }
    // java.net.SocketInputStream.read line: 171     java.lang.Object.wait line: not available [native method]
    const std::string_view function = before(line, " line: ");
    if (function.size() == line.size() || contains(function, " ")) return false;
    const std::string_view number = leading_digits(after(line, " line: "));
    return entry_.take(line.ends_with("[native method]") ? fmt::format("{}(Native Method)", function)
                                                         : fmt::format("{}(Unknown Source:{})", function, number));
  }

  DumpBuilder& builder_;
  JavaEntry entry_;
  const Wording* wording_ = nullptr;
};

}  // namespace

Format format() {
  return {"watchdog",
          {"busy for \"", "e limit is ", "y be stuck", "y be hung", "in group '"},
          find_opening,
          make_parser<NamedStacksParser>};
}

}  // namespace dumpdiag::parse::named_stacks
