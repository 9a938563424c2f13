#include "rules/loading/pack_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>
#include <utility>

#include "dumpdiag/rules/pack.hpp"

namespace dumpdiag::rules {
namespace {

using nlohmann::json;

/// The format itself nests five levels.
constexpr int kMaxDepth = 32;

std::size_t line_at(std::string_view text, std::size_t offset) {
  text = text.substr(0, offset);
  // The parser has read one character past a number, and that may be the line's end.
  if (text.ends_with('\n')) text.remove_suffix(1);
  return 1 + std::ranges::count(text, '\n');
}

std::string member_place(const std::string& object, std::string_view key) {
  return object.empty() ? std::string(key) : fmt::format("{}.{}", object, key);
}

/// Calls `visit(place, offset)` for each key and list item. Parsed values keep no position, so this reads the text
/// anew.
template <typename Visit>
void visit_places(std::string_view text, Visit visit) {
  struct Level {
    std::string place;
    bool is_list;
    std::size_t next = 0;
  };
  std::istringstream stream{std::string(text)};
  std::vector<Level> levels;
  std::string place;
  const auto on_event = [&](int, json::parse_event_t event, json& parsed) {
    using enum json::parse_event_t;
    if (event == object_end || event == array_end) {
      levels.pop_back();
      return true;
    }
    if (event == key || (!levels.empty() && levels.back().is_list)) {
      Level& level = levels.back();
      place = event == key ? member_place(level.place, parsed.get<std::string>())
                           : fmt::format("{}[{}]", level.place, level.next++);
      visit(place, static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)));
    }
    if (event == object_start || event == array_start) levels.push_back({place, event == array_start});
    return true;
  };
  std::ignore = json::parse(stream, on_event, true, true);
}

std::size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<std::size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == second[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// The library's message without its code and position: "[json.exception...] parse error at line 1, column 2: reason".
std::string_view reason_of(const json::exception& error) {
  const std::string_view message = error.what();
  const auto colon = message.find(": ");
  return colon == std::string_view::npos ? message : message.substr(colon + 2);
}

}  // namespace

PackDocument parse_document(std::string_view text, const std::string& file) {
  if (text.find('\0') != std::string_view::npos) {
    throw PackError(fmt::format("{}: this is UTF-16 or binary data; save the pack as UTF-8", file));
  }
  // The library keeps the last of two equal keys, which would silently drop rules.
  std::vector<std::vector<std::string>> open_objects;
  const auto check = [&](int depth, json::parse_event_t event, json& value) {
    if (depth > kMaxDepth) throw PackError(fmt::format("{}: nested more than {} levels deep", file, kMaxDepth));
    if (event == json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == json::parse_event_t::object_end) open_objects.pop_back();
    if (event != json::parse_event_t::key) return true;
    const auto& key = value.get_ref<const std::string&>();
    if (std::ranges::count(open_objects.back(), key) > 0) {
      throw PackError(fmt::format("{}: the key \"{}\" is given twice in one object", file, key));
    }
    open_objects.back().push_back(key);
    return true;
  };
  try {
    return {text, file, std::make_shared<const json>(json::parse(text, check, true, true))};
  } catch (const json::parse_error& error) {
    throw PackError(fmt::format("{}:{}: not valid JSON: {}", file, line_at(text, error.byte), reason_of(error)));
  } catch (const json::exception& error) {
    throw PackError(fmt::format("{}: not valid JSON: {}", file, reason_of(error)));
  }
}

PackDocument parse_trusted_document(std::string_view text, const std::string& file) {
  return {text, file, std::make_shared<const json>(json::parse(text, nullptr, true, true)), true};
}

std::string suggestion(std::string_view found, std::span<const std::string_view> known) {
  std::vector<std::string_view> choices;
  std::ranges::copy_if(known, std::back_inserter(choices), [](std::string_view choice) { return !choice.empty(); });
  if (choices.empty()) return "; none is defined";
  const auto distance = [&](std::string_view choice) { return edit_distance(found, choice); };
  const auto nearest = std::ranges::min(choices, {}, distance);
  if (distance(nearest) * 2 <= nearest.size()) return fmt::format("; did you mean \"{}\"?", nearest);
  std::string all;
  for (const auto choice : choices) all.append(all.empty() ? "" : ", ").append(choice);
  return "; expected one of: " + all;
}

PackNode::PackNode(const PackDocument& document) : PackNode(&document, document.root.get(), "") {}

PackNode::PackNode(const PackDocument* document, const json* value, std::string place)
    : document_(document), value_(value), place_(std::move(place)) {}

PackNode PackNode::operator[](std::string_view key) const {
  if (!present()) return *this;
  expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  if (member == value_->end()) return {document_, nullptr, ""};
  return {document_, &*member, document_->is_trusted ? "" : member_place(place_, key)};
}

PackNode PackNode::required(std::string_view key) const {
  PackNode member = (*this)[key];
  if (!member.present()) fail(fmt::format("\"{}\" is missing", key));
  return member;
}

std::vector<std::string> PackNode::keys() const {
  std::vector<std::string> found;
  if (!present()) return found;
  expect(value_->is_object(), "an object");
  for (auto member = value_->begin(); member != value_->end(); ++member) found.push_back(member.key());
  return found;
}

void PackNode::allow_only(std::initializer_list<std::string_view> known) const {
  if (document_->is_trusted) return;
  for (const auto& key : keys()) {
    if (std::ranges::count(known, key) == 0) (*this)[key].fail_unknown("key", key, known);
  }
}

std::vector<PackNode> PackNode::items() const {
  if (!present()) return {};
  if (!value_->is_array()) return {*this};
  std::vector<PackNode> found;
  found.reserve(value_->size());
  for (const auto& item : *value_)
    found.push_back({document_, &item, document_->is_trusted ? "" : fmt::format("{}[{}]", place_, found.size())});
  return found;
}

std::string PackNode::text() const {
  if (!present()) return "";
  expect(value_->is_string(), "a string");
  if (value_->get_ref<const std::string&>().empty()) fail("must not be empty");
  return value_->get<std::string>();
}

std::vector<std::string> PackNode::texts() const {
  std::vector<std::string> found;
  for (const auto& item : items()) found.push_back(item.text());
  return found;
}

double PackNode::number() const {
  if (!present()) return 0;
  expect(value_->is_number(), "a number");
  return value_->get<double>();
}

std::uint32_t PackNode::whole_number(std::uint32_t least, std::uint32_t most) const {
  const double found = number();
  if (found < least || found > most || found != std::floor(found))
    fail(fmt::format("expected a whole number from {} to {}", least, most));
  return static_cast<std::uint32_t>(found);
}

bool PackNode::flag() const {
  if (!present()) return false;
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::size_t PackNode::choice(std::span<const std::string_view> known) const {
  const auto found = text();
  const auto chosen = std::ranges::find(known, found);
  if (chosen == known.end()) fail_unknown("value", found, known);
  return chosen - known.begin();
}

void PackNode::expect(bool is_right, std::string_view type) const {
  if (!is_right) fail(fmt::format("expected {}, found {}", type, value_->type_name()));
}

std::string PackNode::located(const std::string& reason) const {
  std::size_t offset = 0;
  visit_places(document_->text, [&](const std::string& place, std::size_t at) {
    if (place == place_) offset = at;
  });
  return fmt::format("{}:{}: {}{}{}", document_->file, line_at(document_->text, offset), place_,
                     place_.empty() ? "" : ": ", reason);
}

void PackNode::fail(const std::string& reason) const { throw PackError(located(reason)); }

void PackNode::fail_unknown(std::string_view what, std::string_view found,
                            std::span<const std::string_view> known) const {
  fail(fmt::format("unknown {} \"{}\"{}", what, found, suggestion(found, known)));
}

bool Problems::attempt(const std::function<void()>& step) {
  constexpr std::size_t kMostProblems = 20;
  try {
    step();
    return true;
  } catch (const PackError& error) {
    problems_.insert(problems_.end(), error.problems().begin(), error.problems().end());
  }
  if (problems_.size() >= kMostProblems) throw_any();
  return false;
}

void Problems::throw_any() const {
  if (!problems_.empty()) throw PackError(problems_);
}

}  // namespace dumpdiag::rules
