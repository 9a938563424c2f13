// jstack -F, jstack -m and jhsdb jstack, which read a JVM's memory from outside.

#include "parse/format.hpp"
#include "parse/jvm/deadlock_report.hpp"
#include "parse/jvm/hotspot_header.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::serviceability_agent {
namespace {

constexpr std::string_view kAttaching = "Attaching to process ID ";
constexpr std::string_view kDetection = "Deadlock Detection:";
constexpr std::string_view kState = ": (state = ";
constexpr std::string_view kRule = "----------------- ";

// Thread 18331: (state = BLOCKED)     Thread t@25: (state = IN_NATIVE)
std::size_t find_forced_header(std::string_view line) {
  const std::size_t state = line.find(kState);
  return state == kNowhere ? kNowhere : line.rfind("Thread ", state);
}

// ----------------- 12062 -----------------
std::string_view mixed_header_id(std::string_view line) {
  if (!consume(line, kRule) || !line.ends_with('-')) return {};
  consume(line, "t@");
  return is_number(first_word(line)) ? first_word(line) : std::string_view();
}

std::optional<Opening> find_opening(std::string_view line) {
  for (const std::string_view banner : {kAttaching, std::string_view("Attaching to core ")}) {
    if (const auto opening = opening_at(line.find(banner), Opening::Kind::Banner)) return opening;
  }
  if (line.ends_with(kDetection)) return Opening{Opening::Kind::Thread, line.size() - kDetection.size()};
  if (!mixed_header_id(line).empty()) return Opening{Opening::Kind::Hint};
  return opening_at(find_forced_header(line), Opening::Kind::Thread);
}

class ServiceabilityAgentParser final : public Parser {
 public:
  explicit ServiceabilityAgentParser(const Context& context)
      : builder_(context.builder), entry_(builder_), report_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (line.starts_with(kDetection) && builder_.has_threads()) return Step::Past;
    // A carrier's own frames continue from those of the virtual thread on it.
    if (builder_.in_thread() && contains(line, " jdk.internal.vm.Continuation.run()")) builder_.detach_mounted_thread();
    if (take_header(line) || take_mixed_frame(line) || entry_.take(line) || report_.take(line)) return Step::Taken;
    if (!builder_.has_threads() && consume(line, kAttaching)) {
      builder_.dump().pid = to_integer(line);
    } else if (consume(line, "JVM version is")) {
      builder_.dump().runtime = line;
    } else if (!line.starts_with("JavaThread state:") && !line.starts_with(kDetection)) {
      entry_.pass_over(line);
      return Step::Unknown;
    }
    return Step::Taken;
  }

 private:
  bool take_header(std::string_view line) {
    if (const std::string_view id = mixed_header_id(line); !id.empty()) {
      is_mixed_ = true;
      begin_nameless(id);
    } else if (find_forced_header(line) == 0) {
      std::string_view number = after(line, "Thread ");
      consume(number, "t@");
      // BLOCKED is the VM's word for any thread that is not running: sleeping, waiting and parked ones too.
      const std::string_view state = after(line, kState);
      model::Thread& thread = begin_nameless(leading_digits(number));
      if (state.starts_with("BLOCKED")) thread.state = model::State::Blocked;
      if (state.starts_with("IN_")) thread.state = model::State::Runnable;
      builder_.distrust_state();
    } else if (const auto header = find_hotspot_header(line); header && header->offset == 0) {
      if (is_mixed_ && entry_.at_header() && builder_.stack().empty()) builder_.drop_thread();
      read_hotspot_fields(header->fields, entry_.begin(header->name));
    } else {
      return false;
    }
    return true;
  }

  model::Thread& begin_nameless(std::string_view native_id) {
    model::Thread& thread = entry_.begin("");
    thread.native_id = native_id;
    // A mixed dump may have named threads too, whose Java ids a bare number could be taken for.
    thread.id = is_mixed_ ? "LWP " + thread.native_id : thread.native_id;
    return thread;
  }

  // 0x00007f2457940580  * java.io.FileInputStream.read(byte[], int, int) bci:24 line:281 (Interpreted frame)
  // 0x00007f2457ed36bc  sun.misc.Unsafe.park(boolean, long) + 0x13c (Native method)
  // 0x00007f24702dd2ec  __libc_read + 0x4c
  bool take_mixed_frame(std::string_view line) {
    if (!is_mixed_ || !builder_.in_thread()) return false;
    const bool has_address = line.starts_with("0x");
    if (has_address) take_word(line);
    // The VM's own frames would hide what the Java code waits for.
    if (consume(line, "*") || line.ends_with("(Native method)")) return builder_.add_frame(line);
    return has_address;
  }

  DumpBuilder& builder_;
  JavaEntry entry_;
  DeadlockReport report_;
  bool is_mixed_ = false;
};

}  // namespace

Format format() {
  return {"serviceability-agent", {kDetection, kState}, find_opening, make_parser<ServiceabilityAgentParser>};
}

}  // namespace dumpdiag::parse::serviceability_agent
