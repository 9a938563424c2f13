#include "parse/jvm/hotspot_header.hpp"

#include <array>
#include <string>

#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

using model::State;

bool starts_fields(std::string_view text) {
  constexpr std::array<std::string_view, 7> kFirstFields{
      "daemon ", "prio=", "os_prio=", "cpu=", "tid=", "nid=", "virtual "};
  if (text.starts_with('#')) return !leading_digits(text.substr(1)).empty();
  return std::ranges::any_of(kFirstFields, [&](std::string_view field) { return text.starts_with(field); });
}

/// JRockit and ThreadInfo headers start with the same fields, but have an "id".
bool are_hotspot_fields(std::string_view fields) {
  // GraalVM's are another format's.
  if (contains(fields, " state=")) return false;
  if (fields.starts_with('#')) return contains(fields, "prio=") || contains(fields, "tid=");
  return (contains(fields, "tid=") || contains(fields, "os_prio=")) && !contains(fields, " id=");
}

/// Before JDK 6 this is all there is; later a State line overrides it.
std::optional<State> state_of_status(std::string_view status) {
  if (status.starts_with("runnable")) return State::Runnable;
  if (status.starts_with("waiting for monitor entry")) return State::Blocked;
  if (status.starts_with("sleeping")) return State::TimedWaiting;
  if (status.starts_with("waiting on") || status.starts_with("in Object.wait")) return State::Waiting;
  return std::nullopt;
}

/// Whether a line that was cut at a column may end in this field: "cpu=12", "tid=0x00007f".
bool stops_short(std::string_view field) {
  constexpr std::size_t kWholeAddress = std::string_view("tid=0x00007f910001a800").size();
  if (field.starts_with("tid=0x000")) return field.size() < kWholeAddress;
  return (field.starts_with("cpu=") || field.starts_with("elapsed=")) && !field.ends_with('s');
}

bool read_field(std::string_view key, std::string_view value, model::Thread& thread) {
  if (key == "cpu") {
    thread.cpu_ms = to_decimal(value);
  } else if (key == "elapsed") {
    thread.age_s = to_decimal(value);
  } else if (key == "tid") {
    // IntelliJ prints 0x0 for every thread.
    thread.address = to_integer(value, 16).value_or(0);
    if (thread.id.empty() && thread.address != 0) thread.id = value;
  } else if (key == "nid" || key == "lwp_id") {
    if (const auto id = to_integer(value); id.value_or(0) != 0) thread.native_id = std::to_string(*id);
    if (thread.id.empty()) thread.id = thread.native_id;
  } else {
    return key == "prio" || key == "os_prio";
  }
  return true;
}

}  // namespace

std::optional<HotspotHeader> find_hotspot_header(std::string_view line) {
  // Both the name and the fields may have quotes in them, so the name ends at the first quote that fields follow.
  const std::size_t open = line.find('"');
  for (std::size_t close = open; close != kNowhere; close = line.find('"', close + 1)) {
    const std::string_view fields = trim(line.substr(close + 1));
    if (!starts_fields(fields)) continue;
    if (close == open && line.find("\" ", close + 1) != kNowhere && !contains(fields, "=\"")) continue;
    if (!are_hotspot_fields(fields)) return std::nullopt;
    // A selection that was pasted often misses the first quote.
    if (close == open) return HotspotHeader{0, line.substr(0, close), fields};
    return HotspotHeader{open, line.substr(open + 1, close - open - 1), fields};
  }
  return std::nullopt;
}

bool read_hotspot_fields(std::string_view fields, model::Thread& thread) {
  bool found = false;
  while (!fields.empty()) {
    if (const auto state = state_of_status(fields)) {
      thread.state = *state;
      return true;
    }
    const std::string_view word = take_word(fields);
    if (fields.empty() && stops_short(word)) return true;
    if (const auto* equals = std::ranges::find(word, '='); equals != word.end()) {
      found |= read_field({word.begin(), equals}, {equals + 1, word.end()}, thread);
    } else if (word.starts_with('#') && thread.id.empty()) {
      thread.id = leading_digits(word.substr(1));
    } else if (word.starts_with('[') && word.ends_with(']') && is_number(word.substr(1, word.size() - 2))) {
      // From JDK 19 the native id follows the Java id. A carrier has no other.
      if (thread.native_id.empty()) thread.native_id = leading_digits(word.substr(1));
    } else if (const auto state = to_state(word)) {
      thread.state = *state;
    } else if (word.starts_with("[0x")) {
      found = true;
    }
  }
  return found;
}

}  // namespace dumpdiag::parse
