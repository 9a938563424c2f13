// jstack, jcmd Thread.print and kill -3, from JDK 1.3 on.

#include <unordered_set>
#include <utility>

#include "parse/format.hpp"
#include "parse/jvm/deadlock_report.hpp"
#include "parse/jvm/hotspot_header.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::hotspot {
namespace {

constexpr std::string_view kBanner = "Full thread dump";
constexpr std::string_view kState = "java.lang.Thread.State:";
/// Names with a URL or a query in them reach a few hundred bytes.
constexpr std::size_t kMaxWrappedBytes = 1000;

// Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):
// Full thread dump [Sat Mar 15 14:48:56 KST 2008] (Java HotSpot(TM) 64-Bit Server VM 1.5.0.11 mixed mode):
std::size_t find_banner(std::string_view line) {
  const std::size_t at = line.find(kBanner);
  return at == 0 || line.ends_with(':') || contains(line, " VM ") ? at : kNowhere;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto header = find_hotspot_header(line)) return Opening{Opening::Kind::Thread, header->offset};
  if (const auto banner = opening_at(find_banner(line), Opening::Kind::Banner)) return banner;
  if (const auto report = opening_at(line.find(DeadlockReport::kTitle), Opening::Kind::Hint)) return report;
  // A paste, or a rotated log, may start below a thread's header.
  if (line.starts_with(kState)) return Opening{Opening::Kind::Hint, 0};
  const bool is_frame =
      line.ends_with(')') && (line.starts_with("at ") || (contains(line, ".java:") && !contains(line, " ")));
  const bool is_lock = line.starts_with("- ") && contains(line, "<0x");
  return opening_at(is_frame || is_lock || line.starts_with("Locked ownable") ? 0 : kNowhere, Opening::Kind::Fragment);
}

class HotspotParser final : public Parser {
 public:
  explicit HotspotParser(const Context& context) : builder_(context.builder), entry_(builder_), report_(builder_) {
    builder_.dump().complete = false;
  }

  Step take(std::string_view line) override {
    if (part_ == Part::Start) {
      part_ = Part::Threads;
      if (consume(line, kBanner)) return take_banner(line);
      builder_.mark_excerpt();
      if (!find_hotspot_header(line) && !line.starts_with(DeadlockReport::kTitle)) entry_.begin("");
    }
    // Frames with no header were an exception's after all.
    if (line.ends_with(" more") && builder_.in_thread() && builder_.thread().name.empty() && !entry_.has_seen_state())
      builder_.drop_thread();
    if (take_wrapped_name(line) || entry_.take(line)) return Step::Taken;
    if (const auto header = find_hotspot_header(line)) {
      // Text before the header is a prefix that the scanner has yet to learn.
      if (header->offset != 0) return Step::Unknown;
      if (part_ != Part::Threads) return Step::Past;
      begin_thread(header->name, header->fields);
      return Step::Taken;
    }
    if (take_report(line) || (part_ == Part::Threads && take_thread_detail(line)) || take_end(line)) return Step::Taken;
    if (line.starts_with('"') && part_ == Part::Threads) wrapped_name_ = line;
    entry_.pass_over(line);
    return Step::Unknown;
  }

  void finish() override {
    end_thread();
    model::Dump& dump = builder_.dump();
    // The end marker came with the State line, in JDK 6. Before that, the VM's own threads follow the last Java thread.
    if (!entry_.has_seen_state() && has_vm_thread_) builder_.mark_end();
    dump.lists_monitors |= entry_.has_seen_state() || has_vm_thread_;
  }

 private:
  enum class Part : std::uint8_t { Start, Threads, Trailer };

  Step take_banner(std::string_view runtime) {
    if (runtime.ends_with(':')) runtime.remove_suffix(1);
    if (consume(runtime, "[")) {
      if (auto time = parse_time(before(runtime, "]"))) builder_.dump().time = std::move(time);
      runtime = after(runtime, "]");
      if (consume(runtime, "(") && runtime.ends_with(')')) runtime.remove_suffix(1);
    }
    builder_.dump().runtime = runtime;
    return Step::Taken;
  }

  /// A mail program breaks a long header wherever there is a space, even before the fields that show it to be one.
  bool take_wrapped_name(std::string_view line) {
    if (wrapped_name_.empty()) return false;
    const std::string start = std::exchange(wrapped_name_, {});
    if (line.starts_with(kState)) begin_cut_header(start);
    if (line.empty() || line.starts_with('"') || line.starts_with("at ") || line.starts_with(kState)) return false;
    const std::string joined = start + ' ' + std::string(line);
    if (const auto header = find_hotspot_header(joined)) {
      begin_thread(header->name, header->fields);
      return true;
    }
    if (joined.size() < kMaxWrappedBytes) wrapped_name_ = joined;
    return false;
  }

  /// A line that was cut at a column may end within the name, or in the id after it.
  void begin_cut_header(std::string_view header) {
    const std::size_t close = header.find('"', 1);
    begin_thread(header.substr(1, close - 1), "");
    std::string_view fields = close == kNowhere ? "" : trim(header.substr(close + 1));
    if (consume(fields, "#") && contains(fields, " ")) builder_.thread().id = leading_digits(fields);
    // Some tools print a bare name.
    if (close == kNowhere || !fields.empty()) builder_.dump().has_cut_lines = true;
  }

  void begin_thread(std::string_view name, std::string_view fields) {
    end_thread();
    read_fields(fields, entry_.begin(name));
    has_vm_thread_ |= name == "VM Thread";
  }

  bool read_fields(std::string_view fields, model::Thread& thread) {
    has_nid_ |= contains(fields, "nid=");
    says_object_wait_ |= contains(fields, "Object.wait()");
    return read_hotspot_fields(fields, thread);
  }

  void end_thread() {
    if (builder_.in_thread()) {
      model::Thread& thread = builder_.thread();
      // Until JDK 17 named it, this contradiction was the only sign of a wait for a class's initialiser.
      if (says_object_wait_ && thread.state == model::State::Runnable && !thread.blocker && !builder_.stack().empty() &&
          !builder_.symbols().function(builder_.stack().front()).starts_with("java.lang.Object.wait")) {
        thread.blocker = model::Blocker{.kind = model::Blocker::Kind::ClassInit};
      }
      if (!carried_.empty()) builder_.begin_mounted_thread(std::exchange(carried_, {}));
      builder_.end_thread();
    }
    entry_.close();
    says_object_wait_ = has_nid_ = false;
  }

  bool take_thread_detail(std::string_view line) {
    // The rest of a header that a mail program wrapped has no status yet, and no second native id.
    const model::Thread& thread = builder_.thread();
    const bool has_nid = contains(line, "nid=");
    if (entry_.at_header() && thread.state == model::State::Unknown && !contains(line, "\"") &&
        !(has_nid && has_nid_) && read_fields(line, builder_.thread())) {
      return true;
    }
    // os_prio=31 cpu=213.60ms elapsed=38.97s tid=0x0000000124752e00 nid=39171 runnable
    if (line.starts_with("os_prio=") && has_nid) {
      begin_thread("", line);
      return true;
    }
    if (!builder_.in_thread()) return false;
    if (consume(line, "Carrying virtual thread #")) {
      carried_ = leading_digits(line);
      return true;
    }
    if (consume(line, "Mounted virtual thread")) {
      carried_.clear();
      builder_.begin_mounted_thread(leading_digits(line.substr(line.rfind('#') + 1)));
      return true;
    }
    return line == "No compile task" || line.starts_with("Compiling:");
  }

  /// The report repeats its members' stacks. They count only if the list above lacks them, as when it is pasted alone.
  bool take_report(std::string_view line) {
    if (report_.take(line)) {
      end_thread();
      if (!in_report_) {
        for (const model::Thread& thread : builder_.dump().threads) listed_.insert(thread.name);
      }
      in_report_ = true;
      part_ = Part::Trailer;
      return true;
    }
    const auto name = in_report_ ? deadlock_member(line) : std::nullopt;
    if (!name) return false;
    end_thread();
    if (builder_.dump().complete == false && !listed_.contains(std::string(*name))) entry_.begin(*name);
    return true;
  }

  // JNI global refs: 15, weak refs: 0     JNI global references: 126
  bool take_end(std::string_view line) {
    if (!line.starts_with("JNI global ref")) return false;
    end_thread();
    builder_.mark_end();
    part_ = Part::Trailer;
    return true;
  }

  DumpBuilder& builder_;
  JavaEntry entry_;
  DeadlockReport report_;
  Part part_ = Part::Start;
  std::string carried_;  ///< the id of the virtual thread that the open thread carries, until its frames start
  std::string wrapped_name_;
  std::unordered_set<std::string> listed_;
  bool in_report_ = false;
  bool says_object_wait_ = false;
  bool has_nid_ = false;
  bool has_vm_thread_ = false;
};

}  // namespace

Format format() {
  return {"hotspot",
          {"Full thread dump", " tid=0x", " os_prio=", "Java-level deadlock"},
          find_opening,
          make_parser<HotspotParser>};
}

}  // namespace dumpdiag::parse::hotspot
