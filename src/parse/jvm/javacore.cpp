// The javacore files of IBM's JVMs and OpenJ9. Only the tags named here are read: others hold the command line and
// the environment, which can have passwords in them.

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "parse/format.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::javacore {
namespace {

using Kind = model::Blocker::Kind;
using model::State;

// 0SECTION       TITLE subcomponent dump routine
std::optional<Opening> find_opening(std::string_view line) {
  if (contains(line, "TITLE subcomponent")) return opening_at(line.find("0SECTION"), Opening::Kind::Banner);
  return opening_at(std::min({line.find("1XMTHDINFO"), line.find("2XMFULLTHDDUMP"), line.find("3XMTHREADINFO"),
                              line.find("1LKMONPOOLDUMP")}),
                    Opening::Kind::Thread);
}

bool is_tag(std::string_view word) {
  return word == "NULL" ||
         (word.size() > 3 && is_digit(word[0]) && word[1] >= 'A' && word[1] <= 'Z' && is_letter(word[2]));
}

State read_state(std::string_view code) {
  if (code == "R") return State::Runnable;
  if (code == "B" || code == "MW") return State::Blocked;
  if (code == "CW" || code == "P") return State::Waiting;
  return code == "Z" ? State::Terminated : State::Unknown;
}

/// A thread as the sections refer to it, by the address of the VM's record of it.
struct Mention {
  std::string name{};
  std::uint64_t address = 0;
};

// "worker" (J9VMThread:0x000000000399E100), entry count 1     "worker" (0x22AAACA8)
Mention read_mention(std::string_view text) {
  return {std::string(quoted(text)), to_integer(after(text.substr(text.rfind('"') + 1), "0x"), 16).value_or(0)};
}

/// The LOCKS section, which precedes the threads. Older VMs say nothing of locks anywhere else.
class MonitorPool {
 public:
  struct Monitor {
    model::Lock lock{};
    Mention owner{};
    std::string owner_ident{};  ///< the Classic VM's small number for the owner
  };

  void take(std::string_view tag, std::string_view text, DumpBuilder& builder) {
    if (tag == "3LKMONOBJECT") {
      // java/lang/Object@0x00000000E06FA928: owner "worker" (J9VMThread:0x000000000399E100), entry count 1
      // java.lang.Object@9B3D78/9B3D80: Flat locked by thread ident 0x08, entry count 1
      monitors_.push_back({builder.lock(before(text, ": ")), read_mention(text),
                           std::string(before(after(text, "thread ident "), ","))});
      in_monitor_ = true;
    } else if (tag == "3LKWAITER" || tag == "3LKWAITNOTIFY") {
      if (in_monitor_) waits_[read_mention(text).address] = monitors_.size() - 1;
    } else if (tag == "2LKFLATMON") {
      // ident 0x08 "worker" (0x22AAAED0) ee 0x22AAAD48
      idents_[std::string(first_word(after(text, "ident")))] = read_mention(text);
    } else if (tag.front() < '3') {
      in_monitor_ = false;  // The VM's internal locks have waiters too.
    }
  }

  /// The monitor that the thread at `address` waits for, or null.
  const Monitor* wanted_by(std::uint64_t address) {
    resolve();
    const auto found = waits_.find(address);
    return found == waits_.end() ? nullptr : &monitors_[found->second];
  }

  const std::vector<model::Lock>& held_by(std::uint64_t address) {
    resolve();
    return holds_[address];
  }

 private:
  void resolve() {
    for (; resolved_ < monitors_.size(); ++resolved_) {
      Monitor& monitor = monitors_[resolved_];
      if (!monitor.owner_ident.empty()) monitor.owner = idents_[monitor.owner_ident];
      if (!monitor.owner.name.empty()) holds_[monitor.owner.address].push_back(monitor.lock);
    }
  }

  std::vector<Monitor> monitors_;
  std::size_t resolved_ = 0;
  std::unordered_map<std::string, Mention> idents_;
  std::unordered_map<std::uint64_t, std::size_t> waits_;
  std::unordered_map<std::uint64_t, std::vector<model::Lock>> holds_;
  bool in_monitor_ = false;
};

class JavacoreParser final : public Parser {
 public:
  explicit JavacoreParser(const Context& context) : builder_(context.builder) { builder_.dump().complete = false; }

  Step take(std::string_view line) override {
    if (line.empty()) return Step::Taken;
    const std::string_view tag = take_word(line);
    const bool is_title = tag == "0SECTION" && line.starts_with("TITLE");
    if (std::exchange(started_, true)) {
      if (is_title) return Step::Past;
    } else if (!is_title) {
      builder_.mark_excerpt();
    }
    if (!is_tag(tag)) return Step::Unknown;

    if (tag == "3XMTHREADINFO") {
      begin_thread(line);
    } else if (tag == "3XMVTHDINFO") {
      begin_unmounted_thread(line);
    } else if (tag.substr(1).starts_with("LK")) {
      pool_.take(tag, line, builder_);
    } else if (tag.front() <= '2') {
      take_heading(tag, line);
    } else if (builder_.in_thread()) {
      take_entry(tag, line);
    }
    return tag == "NULL" && contains(line, "END OF DUMP") ? Step::Last : Step::Taken;
  }

  void finish() override { end_thread(); }

 private:
  void take_heading(std::string_view tag, std::string_view text) {
    end_thread();
    model::Dump& dump = builder_.dump();
    if (tag == "1TIDATETIME") {
      if (!dump.time || !dump.time->iso.ends_with('Z')) dump.time = parse_time(after(text, "Date:"));
    } else if (tag == "1TIDATETIMEUTC") {
      // Date: 2026/03/02 at 10:15:00:120 (UTC)
      dump.time = parse_time(std::string(before(after(text, "Date:"), "(")) + 'Z');
    } else if (tag == "1CIJAVAVERSION") {
      dump.runtime = text;
    } else if (tag == "1CIPROCESSID") {
      dump.pid = to_integer(after(text, "Process ID:"));
    } else if (tag == "0SECTION" && builder_.has_threads()) {
      builder_.mark_end();  // The sections that follow the threads do not matter.
    }
  }

  // "worker" J9VMThread:0x0000000003897F00, omrthread_t:0x00002AE3F8091B50, java/lang/Thread:0xE32C5688, state:B,
  // prio=5 "worker" (TID:0x910660, sys_thread_t:0x22AAAED0, state:CW, native ID:0x274) prio=5 Anonymous native thread
  void begin_thread(std::string_view text) {
    end_thread();
    const std::string_view fields = text.substr(text.rfind('"') + 1);
    const std::string_view address =
        before(after(fields, contains(fields, "J9VMThread:") ? "J9VMThread:" : "sys_thread_t:"), ",");
    address_ = to_integer(address).value_or(0);
    // The thread that wrote the file may be listed twice.
    if (address_ != 0 && !listed_.insert(address_).second) return;
    model::Thread& thread = builder_.begin_thread(quoted(text));
    thread.id = address;
    thread.state = read_state(before(after(fields, "state:"), ","));
    read_native_id(after(fields, "native ID:"));
    // J9 on JDK 5 refers to a thread by what it calls the TID.
    other_address_ = to_integer(after(fields, "TID:")).value_or(address_);
  }

  // "order-7" J9VMContinuation:0x0000000C6ACD5920, java/lang/Thread:0x00000003FFD8C168
  void begin_unmounted_thread(std::string_view text) {
    end_thread();
    address_ = other_address_ = 0;
    model::Thread& thread = builder_.begin_thread(quoted(text));
    thread.id = before(after(text, "J9VMContinuation:"), ",");
    thread.is_virtual = true;
  }

  void read_native_id(std::string_view text) {
    model::Thread& thread = builder_.thread();
    const auto id = to_integer(text);
    if (id.value_or(0) == 0) return;
    thread.native_id = std::to_string(*id);
    if (thread.id.empty()) thread.id = "LWP " + thread.native_id;
  }

  void take_entry(std::string_view tag, std::string_view text) {
    model::Thread& thread = builder_.thread();
    if (tag == "4XESTACKTRACE") {
      // at java/lang/Object.wait(Object.java:189(Compiled Code))
      if (consume(text, "at ") && !builder_.add_frame(text)) thread.stack_cut = true;
    } else if (tag == "5XESTACKTRACE") {
      // (entered lock: java/lang/Object@0x00000000E06FA928, entry count: 1)
      if (consume(text, "(entered lock:")) builder_.hold_in_frame(builder_.lock(before(text, ",")));
      builder_.dump().lists_monitors = true;
    } else if (tag == "3XMVTHDINFO1") {
      // Type: Carrier, J9VMThread:0x0000000030DC5400     Its virtual thread is listed above, in its place.
      if (contains(text, "Type: Carrier")) builder_.drop_thread();
    } else if (tag == "3XMJAVALTHREAD") {
      // (java/lang/Thread getId:0xE1, isDaemon:true)
      if (const auto id = to_integer(after(text, "getId:"))) thread.id = std::to_string(*id);
    } else if (tag == "3XMTHREADINFO1") {
      read_native_id(after(text, "native thread ID:"));
    } else if (tag == "3XMCPUTIME") {
      if (const auto seconds = to_decimal(after(text, "total:"))) thread.cpu_ms = *seconds * 1000;
    } else if (tag == "3XMTHREADBLOCK") {
      // Blocked on: java/lang/Object@0x00000000E06FA928 Owned by: "worker" (J9VMThread:0x000000000399E100, ...)
      const Kind kind = text.starts_with("Blocked")  ? Kind::Enter
                        : text.starts_with("Parked") ? Kind::Park
                                                     : Kind::Notify;
      builder_.wait_for(kind, builder_.lock(first_word(after(text, " on:"))));
      if (contains(text, "\"")) builder_.name_owner(quoted(text));
    }
  }

  void end_thread() {
    if (!builder_.in_thread()) return;
    if (address_ != 0) add_locks_from_pool(address_);
    if (other_address_ != address_) add_locks_from_pool(other_address_);
    if (builder_.has_thread(builder_.thread().id)) builder_.thread().id.clear();
    builder_.end_thread();
  }

  void add_locks_from_pool(std::uint64_t address) {
    model::Thread& thread = builder_.thread();
    for (const model::Lock& lock : pool_.held_by(address)) thread.holds.push_back({lock});
    const MonitorPool::Monitor* wanted = pool_.wanted_by(address);
    if (wanted == nullptr || thread.blocker) return;
    // The Classic VM lists a monitor's contenders as waiting to be notified. `settle_locks` finds the true waiters.
    builder_.wait_for(wanted->owner.name.empty() && thread.state != State::Blocked ? Kind::Notify : Kind::Enter,
                      wanted->lock);
    if (!wanted->owner.name.empty()) builder_.name_owner(wanted->owner.name);
  }

  DumpBuilder& builder_;
  MonitorPool pool_;
  std::unordered_set<std::uint64_t> listed_;
  std::uint64_t address_ = 0;  ///< of the open thread
  std::uint64_t other_address_ = 0;
  bool started_ = false;
};

}  // namespace

Format format() { return {"javacore", {"0SECTION", "3XMTHREADINFO"}, find_opening, make_parser<JavacoreParser>}; }

}  // namespace dumpdiag::parse::javacore
