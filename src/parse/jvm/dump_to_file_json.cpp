// jcmd Thread.dump_to_file -format=json. JDK 25 added the states and locks.
//
//     "threadDump": {"processId": "4426", "time": "...", "runtimeVersion": "...", "threadContainers": [
//       {"container": "<root>", "threads": [
//         {"tid": "29", "virtual": true, "name": "request-1", "state": "BLOCKED", "blockedOn": "a.B@34b7ac2f",
//          "stack": ["a.B.run(B.java:17)"], "monitorsOwned": [{"depth": 0, "locks": ["a.C@576f4cfd"]}]}]}]}

#include "parse/jvm/java_entry.hpp"
#include "parse/jvm/json_parser.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::dump_to_file_json {
namespace {

using input::JsonPath;
using Kind = model::Blocker::Kind;

constexpr std::string_view kKey = "\"threadDump\"";
/// The lengths of the paths threadContainers[] and threadContainers[].threads[].
constexpr std::size_t kContainerDepth = 2;
constexpr std::size_t kThreadDepth = 4;

std::optional<Opening> find_opening(std::string_view line) {
  return json_opening(line, find_json_member(line, kKey, '{'), Opening::Kind::Banner);
}

class DumpToFileJsonParser final : public JsonParser {
 public:
  explicit DumpToFileJsonParser(const Context& context) : JsonParser(context, find_opening) {}

 private:
  static bool in_thread(const JsonPath& path) {
    return path.size() >= kThreadDepth && path[kContainerDepth] == "threads";
  }

  std::string_view enter(std::string_view& text) override {
    text.remove_prefix(text.find('{'));
    return {};
  }

  void begin(const JsonPath& path) override {
    if (path.size() == kContainerDepth) {
      container_start_ = builder().dump().threads.size();
      is_root_ = false;
    }
    if (path.size() == kThreadDepth && in_thread(path)) builder().begin_thread("");
  }

  void close(const JsonPath& path) override {
    if (path.size() == kThreadDepth && in_thread(path)) end_thread();
    if (path.size() == kContainerDepth && !is_root_) infer_unstarted_virtual_threads();
  }

  void salvage() override {
    if (!builder().in_thread()) return;
    builder().thread().stack_cut = true;
    if (builder().stack().empty()) builder().drop_thread();
  }

  void value(const JsonPath& path, std::string_view text, bool /*is_string*/) override {
    model::Dump& dump = builder().dump();
    if (path.size() > kThreadDepth && in_thread(path)) {
      read_thread_value(path[kThreadDepth], path.back(), text);
    } else if (path.size() > 1) {
      is_root_ |= path.back() == "container" && text == "<root>";
    } else if (path[0] == "processId") {
      dump.pid = to_integer(text);
    } else if (path[0] == "time") {
      dump.time = parse_time(text);
    } else if (path[0] == "runtimeVersion") {
      dump.runtime = text;
    }
  }

  void read_thread_value(std::string_view key, std::string_view inner_key, std::string_view text) {
    model::Thread& thread = builder().thread();
    if (key == "stack") {
      builder().add_frame(text);
    } else if (key == "tid") {
      thread.id = text;
    } else if (key == "name") {
      thread.name = text;
    } else if (key == "virtual") {
      thread.is_virtual = text == "true";
    } else if (key == "carrier") {
      thread.carrier = text;
    } else if (key == "state") {
      thread.state = to_state(text).value_or(model::State::Unknown);
      builder().dump().lists_monitors = true;
    } else if (key == "blockedOn" || key == "waitingOn") {
      builder().wait_for(key == "blockedOn" ? Kind::Enter : Kind::Notify, builder().lock(text));
    } else if (key == "parkBlocker") {
      if (inner_key == "object") builder().wait_for(Kind::Park, builder().lock(text));
      if (inner_key == "owner") builder().name_owner("", text);
    } else if (key == "monitorsOwned" && inner_key == "depth") {
      depth_ = static_cast<std::uint32_t>(to_integer(text).value_or(0));
    } else if (key == "monitorsOwned") {
      thread.holds.push_back({builder().lock(text), depth_});
    }
  }

  /// Before JDK 25 nothing flags a thread as virtual, but its outermost frames show it, as does a missing name.
  void end_thread() {
    model::Thread& thread = builder().thread();
    if (thread.state == model::State::Unknown) {
      const std::vector<model::FrameId>& stack = builder().stack();
      constexpr std::size_t kEntryFrames = 5;
      const auto outermost = std::span(stack).last(std::min(stack.size(), kEntryFrames));
      const auto is_entry = [&](model::FrameId frame) {
        return builder().symbols().function(frame) == "java.lang.VirtualThread.run";
      };
      thread.is_virtual |= std::ranges::any_of(outermost, is_entry) || (stack.empty() && thread.name.empty());
    }
    builder().end_thread();
  }

  /// A virtual thread that has yet to get a carrier has no frames, so only the others of its executor give it away.
  void infer_unstarted_virtual_threads() {
    std::vector<model::Thread>& all = builder().dump().threads;
    const auto threads = std::span(all).subspan(std::min(container_start_, all.size()));
    if (std::ranges::none_of(threads, &model::Thread::is_virtual)) return;
    for (model::Thread& thread : threads)
      thread.is_virtual |= thread.stack == 0 && thread.state == model::State::Unknown;
  }

  std::size_t container_start_ = 0;
  std::uint32_t depth_ = 0;
  bool is_root_ = false;
};

}  // namespace

Format format() { return {"jcmd-json", {"dContainers"}, find_opening, make_parser<DumpToFileJsonParser>}; }

}  // namespace dumpdiag::parse::dump_to_file_json
