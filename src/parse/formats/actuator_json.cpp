// Spring Boot's /actuator/threaddump, and the bare array of Spring Boot 1's /dump.
//
//     "threads": [{"threadName": "main", "threadId": 1, "threadState": "BLOCKED", "lockName": "a.B@34b7ac2f",
//       "lockOwnerId": 17, "stackTrace": [{"className": "a.B", "methodName": "run", "fileName": "B.java", "lineNumber":
//       9}], "lockedMonitors": [{"className": "a.C", "identityHashCode": 1207767663, "lockedStackDepth": 0}],
//       "lockedSynchronizers": []}]

#include <fmt/format.h>

#include "parse/java_entry.hpp"
#include "parse/json_parser.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::actuator_json {
namespace {

using input::JsonPath;

constexpr std::string_view kList = "\"threads\"";
constexpr std::string_view kFirstKey = "\"threadName\"";
/// The lengths of the paths [] and [].stackTrace[].
constexpr std::size_t kThreadDepth = 1;
constexpr std::size_t kItemDepth = 3;

std::optional<Opening> find_opening(std::string_view line) {
  std::size_t at = find_json_member(line, kList, '[');
  // JSON log records have a "threadName" too, but not at the start of a line or an array.
  if (at == kNowhere && (line.starts_with(kFirstKey) || contains(line, "[{\"threadName\""))) at = line.find(kFirstKey);
  return json_opening(line, at, Opening::Kind::Thread);
}

class ActuatorJsonParser final : public JsonParser {
 public:
  explicit ActuatorJsonParser(const Context& context) : JsonParser(context, find_opening) {}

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
    if (text.starts_with(kFirstKey)) return "[{";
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
    if (path.size() == kThreadDepth + 1) read_thread_value(path.back(), text);
    if (path.size() == kItemDepth + 1) read_item_value(path.back(), text);
  }

  void read_thread_value(std::string_view key, std::string_view text) {
    model::Thread& thread = builder().thread();
    if (key == "threadName") thread.name = text;
    if (key == "threadId") thread.id = text;
    if (key == "threadState") thread.state = to_state(text).value_or(model::State::Unknown);
    if (key == "lockName") builder().wait_for(model::Blocker::Kind::Notify, builder().lock(text));
    if (key == "lockOwnerId" && is_number(text)) builder().name_owner("", text);
  }

  void read_item_value(std::string_view key, std::string_view text) {
    if (key == "className") item_.type = text;
    if (key == "methodName") item_.method = text;
    if (key == "fileName") item_.file = text;
    if (key == "lineNumber") item_.line = text;
    if (key == "identityHashCode") item_.hash = to_integer(text).value_or(0);
    if (key == "lockedStackDepth") item_.depth = to_integer(text);
  }

  void add_item(std::string_view list) {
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

Format format() { return {"actuator-json", {"ckOwnerId"}, find_opening, make_parser<ActuatorJsonParser>}; }

}  // namespace dumpdiag::parse::actuator_json
