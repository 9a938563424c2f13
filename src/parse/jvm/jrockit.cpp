// JRockit: kill -3 and jrcmd print_threads.

#include <array>
#include <utility>

#include "parse/format.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::jrockit {
namespace {

using Kind = model::Blocker::Kind;
using model::State;

constexpr std::string_view kBanner = "===== FULL THREAD DUMP";

// "Main Thread" id=1 idx=0x4 tid=27878 prio=5 alive, in native, waiting
// "Main Thread" prio=5 id=0x80 tid=0xf7c waiting                          1.4
// "Finalizer"  id: 0x0x00000180  prio: 8  WAITING, DAEMON, GCABLE         8.1
/// What follows the name, or nothing if `line` names no thread.
std::string_view header_fields(std::string_view line) {
  if (line.find('"') == line.rfind('"')) return {};
  const std::string_view fields = line.substr(line.rfind('"') + 1);
  const bool is_header = contains(fields, " idx=0x") || (contains(fields, " id=0x") && contains(fields, " tid=0x")) ||
                         (contains(fields, " id: 0x") && contains(fields, " prio: "));
  return is_header ? fields : std::string_view();
}

std::string_view thread_id(std::string_view fields) {
  const std::string_view id = first_word(after(fields, contains(fields, " id=") ? " id=" : " id: 0x"));
  return id == "?" ? first_word(after(fields, " idx=")) : id;
}

State read_state(std::string_view fields) {
  constexpr auto kStates = std::to_array<std::pair<std::string_view, State>>({{"blocked", State::Blocked},
                                                                              {"LOCKED", State::Blocked},
                                                                              {"sleeping", State::TimedWaiting},
                                                                              {"waiting", State::Waiting},
                                                                              {"WAITING", State::Waiting},
                                                                              {"parked", State::Waiting}});
  while (!fields.empty()) {
    const std::string_view word = before(take_word(fields), ",");
    for (const auto& [name, state] : kStates) {
      if (word == name) return state;
    }
  }
  return State::Runnable;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (!header_fields(line).empty()) return Opening{Opening::Kind::Thread, line.find('"')};
  return opening_at(line.find(kBanner), Opening::Kind::Banner);
}

class JrockitParser final : public Parser {
 public:
  explicit JrockitParser(const Context& context) : builder_(context.builder) {
    builder_.dump().complete = false;
    builder_.dump().lists_monitors = true;
  }

  Step take(std::string_view line) override {
    if (!std::exchange(started_, true)) {
      if (line.starts_with(kBanner)) return Step::Taken;
      builder_.mark_excerpt();
    }
    if (line.empty() || (builder_.in_thread() && take_entry(line))) return Step::Taken;
    if (const std::string_view fields = header_fields(line); !fields.empty() && line.starts_with('"')) {
      if (contains(fields, " prio")) {
        begin_thread(quoted(line), fields);
      } else {
        take_chain_link(quoted(line), fields);
      }
      return Step::Taken;
    }
    if (line.starts_with("===== END OF THREAD DUMP") || (line == "=====================" && !in_chains_)) {
      builder_.mark_end();
      return Step::Last;
    }
    in_chains_ |= line.ends_with("lock chains");
    return !builder_.has_threads() && take_heading(line) ? Step::Taken : Step::Unknown;
  }

 private:
  // Sun Jul 20 17:03:48 2014
  // BEA JRockit(R) R27.6.5-32_o-121899-1.6.0_14-20091001-2113-linux-x86_64
  bool take_heading(std::string_view line) {
    if (auto time = parse_time(line)) {
      builder_.dump().time = std::move(time);
      return true;
    }
    if (contains(line, "JRockit(R)")) builder_.dump().runtime = line;
    return contains(line, "JRockit(R)");
  }

  void begin_thread(std::string_view name, std::string_view fields) {
    model::Thread& thread = builder_.begin_thread(name);
    thread.id = thread_id(fields);
    if (const auto native_id = to_integer(after(fields, " tid="))) thread.native_id = std::to_string(*native_id);
    thread.state = read_state(fields);
  }

  bool take_entry(std::string_view line) {
    if (consume(line, "at ")) return builder_.add_frame(line);
    model::Thread& thread = builder_.thread();
    if (consume(line, "^-- Holding lock:")) {
      builder_.hold_in_frame(read_lock(line));
    } else if (consume(line, "-- Blocked trying to get lock:")) {
      // Release 1.4 goes on saying so after the thread has moved on.
      if (thread.state != State::Waiting) builder_.wait_for(Kind::Enter, read_lock(line));
    } else if (consume(line, "-- Waiting for notification on:")) {
      // A sleep is a wait on a private monitor.
      if (thread.state != State::TimedWaiting) builder_.wait_for(Kind::Notify, read_lock(line));
    } else if (consume(line, "-- Parking to wait for:")) {
      builder_.wait_for(Kind::Park, read_lock(line));
    } else if (line == "-- end of trace" || line == "--- End of stack trace") {
      builder_.end_thread();
    } else {
      return line.starts_with("^-- ");
    }
    return true;
  }

  // java/lang/Object@0x0135B430[fat lock]
  model::Lock read_lock(std::string_view text) { return builder_.lock(first_word(text)); }

  // "worker-2" id=24 idx=0x28 tid=584 waiting for java/lang/Object@0x0135B430 held by:
  // "worker-5" id=29 idx=0x32 tid=1328
  void take_chain_link(std::string_view name, std::string_view fields) {
    const ThreadReference thread{std::string(name), std::string(thread_id(fields))};
    if (link_) {
      link_->owner = thread;
      builder_.add_ownership(*std::exchange(link_, std::nullopt));
    }
    if (const std::string_view lock = after(fields, " waiting for "); !lock.empty()) {
      link_ = Ownership{.waiter = thread, .blocker = {.lock = read_lock(lock)}};
    }
  }

  DumpBuilder& builder_;
  std::optional<Ownership> link_;  ///< until the next line names its owner
  bool started_ = false;
  bool in_chains_ = false;
};

}  // namespace

Format format() { return {"jrockit", {"FULL THREAD DUMP", " idx=0x"}, find_opening, make_parser<JrockitParser>}; }

}  // namespace dumpdiag::parse::jrockit
