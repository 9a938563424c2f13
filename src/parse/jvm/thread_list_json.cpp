// ThreadMXBean's data as a JSON list: Spring Boot's /actuator/threaddump, and the bare array of Spring Boot 1's /dump.
//
//     "threads": [{"threadName": "main", "threadId": 1, "threadState": "BLOCKED", "lockName": "a.B@34b7ac2f",
//       "lockOwnerId": 17, "stackTrace": [{"className": "a.B", "methodName": "run", "fileName": "B.java", "lineNumber":
//       9}], "lockedMonitors": [{"className": "a.C", "identityHashCode": 1207767663, "lockedStackDepth": 0}],
//       "lockedSynchronizers": []}]
//
// Spark's REST API and Ignition have other names for the same, and frames and locks as strings.

#include <fmt/format.h>

#include <array>

#include "dumpdiag/model/vocabulary.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/jvm/json_parser.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::thread_list_json {
namespace {

using input::JsonPath;
using model::is_one_of;

constexpr std::string_view kList = "\"threads\"";
constexpr auto kFirstKeys = std::to_array<std::string_view>({"\"threadName\"", "\"threadId\""});
/// The lengths of the paths [] and [].stackTrace[].
constexpr std::size_t kThreadDepth = 1;
constexpr std::size_t kItemDepth = 3;

std::optional<Opening> find_opening(std::string_view line) {
  std::size_t at = find_json_member(line, kList, '[');
  // JSON log records have a "threadName" too, but not at the start of a line or an array.
  for (const std::string_view key : kFirstKeys) {
    const std::size_t first = at == kNowhere ? line.find(key) : kNowhere;
    if (first == 0 || (first != kNowhere && line.substr(0, first).ends_with("[{"))) at = first;
  }
  return json_opening(line, at, Opening::Kind::Thread);
}

class ThreadListParser final : public JsonParser {
 public:
  explicit ThreadListParser(const Context& context) : JsonParser(context, find_opening) {}

 private:
  /// A frame or a lock.
  struct Item {
    std::string type{};
    std::string method{};
    std::string file{};
    std::string line{};
    std::uint64_t hash = 0;
    std::optional<std::uint64_t> depth{};
  };

  std::string_view enter(std::string_view& text) override {
    if (!text.starts_with(kList)) return "[{";
    text.remove_prefix(text.find('['));
    return {};
  }

  void begin(const JsonPath& path) override {
    if (path.size() == kThreadDepth) builder().begin_thread("");
    if (path.size() == kItemDepth) item_ = {};
  }

  void close(const JsonPath& path) override {
    if (path.size() == kThreadDepth) {
      // Other JSON has "threads" too.
      if (builder().thread().state == model::State::Unknown) builder().drop_thread();
      builder().end_thread();
    } else if (path.size() == kItemDepth) {
      add_item(path[kThreadDepth]);
    }
  }

  void salvage() override {
    builder().thread().stack_cut = true;
    if (builder().thread().state == model::State::Unknown || builder().stack().empty()) builder().drop_thread();
  }

  void value(const JsonPath& path, std::string_view text, bool /*is_string*/) override {
    if (path.size() <= kThreadDepth) return;
    const std::string_view key = path[kThreadDepth];
    const bool is_in_item = path.size() == kItemDepth + 1 && !path.back().empty();
    if (is_in_item && path.back() != "lock") {
      read_item_value(path.back(), text);
    } else if (key == "stackTrace" || key == "stacktrace") {
      builder().dump().format = key == "stacktrace" ? "ignition" : "spark";
      add_frames(text);
    } else if (is_one_of(key, "lockedMonitors", "lockedSynchronizers", "holdingLocks")) {
      builder().thread().holds.push_back({read_lock(text)});
      builder().dump().lists_monitors = builder().dump().lists_synchronizers = true;
    } else if (path.size() == kThreadDepth + 1 || key == "waitingFor") {
      read_thread_value(path.back(), text);
    }
  }

  void read_thread_value(std::string_view key, std::string_view text) {
    model::Thread& thread = builder().thread();
    if (is_one_of(key, "threadName", "name")) thread.name = text;
    if (is_one_of(key, "threadId", "id")) thread.id = text;
    if (is_one_of(key, "threadState", "state")) thread.state = to_state(text).value_or(model::State::Unknown);
    if (is_one_of(key, "lockName", "blockedByLock", "lock") && !text.empty())
      builder().wait_for(model::Blocker::Kind::Notify, read_lock(text));
    if (is_one_of(key, "lockOwnerId", "blockedByThreadId", "owner") && is_number(text)) builder().name_owner("", text);
  }

  // a.B.run(B.java:9) => holding Monitor(a.C@1207767663)
  void add_frames(std::string_view text) {
    while (!text.empty()) builder().add_frame(before(input::take_line(text), " => "));
  }

  // a.B@34b7ac2f     Monitor(a.B@1207767663})
  model::Lock read_lock(std::string_view text) { return builder().lock(text.substr(text.find('(') + 1)); }

  void read_item_value(std::string_view key, std::string_view text) {
    if (key == "className") item_.type = text;
    if (key == "methodName") item_.method = text;
    if (key == "fileName") item_.file = text;
    if (key == "lineNumber") item_.line = text;
    if (key == "identityHashCode") item_.hash = to_integer(text).value_or(0);
    if (key == "lockedStackDepth") item_.depth = to_integer(text);
  }

  void add_item(std::string_view list) {
    if (item_.type.empty()) return;
    if (list == "stackTrace") {
      const bool is_native = item_.line == "-2";
      builder().add_frame(fmt::format("{}.{}({})", item_.type, item_.method,
                                      is_native ? "Native Method" : item_.file + ':' + item_.line));
    } else if (list == "lockedMonitors" || list == "lockedSynchronizers") {
      model::HeldLock held{builder().lock(fmt::format("{:x}", item_.hash), item_.type)};
      if (item_.depth) held.frame = static_cast<std::uint32_t>(*item_.depth);
      builder().thread().holds.push_back(held);
      (list == "lockedMonitors" ? builder().dump().lists_monitors : builder().dump().lists_synchronizers) = true;
    }
  }

  Item item_;
};

}  // namespace

Format format() { return {"actuator-json", {"ckOwnerId"}, find_opening, make_parser<ThreadListParser>}; }

}  // namespace dumpdiag::parse::thread_list_json
