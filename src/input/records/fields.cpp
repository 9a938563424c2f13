#include "input/records/fields.hpp"

#include <array>
#include <ranges>

namespace dumpdiag::input {
namespace {

// Names are compared in lower case, without punctuation.

/// The best first, since "message" can be a summary beside the whole text.
constexpr auto kTextNames =
    std::to_array<std::string_view>({"log", "fullmessage", "message", "msg", "textpayload", "raw", "line", "body",
                                     "logmessage", "logentry", "content", "values"});
constexpr auto kTimeNames = std::to_array<std::string_view>(
    {"timestamp", "time", "ts", "date", "datetime", "realtimetimestamp", "timegenerated", "eventtime"});
constexpr auto kStreamNames = std::to_array<std::string_view>(
    {"pod", "podname", "container", "containername", "containerid", "host", "hostname", "instance", "instanceid",
     "logstream", "logstreamname", "stream", "unit", "systemdunit", "pid"});

template <typename Names>
std::size_t place_in(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) - names.begin();
}

std::string plain_name(std::string_view key) {
  std::string name;
  for (const char c : key) {
    if (is_letter(c) || is_digit(c)) name += to_lower(c);
  }
  return name;
}

/// The last part of a field's name, and the one before it: "name" and "pod" for kubernetes.pod.name, nested or dotted.
std::pair<std::string, std::string> last_names(const JsonPath& path) {
  std::vector<std::string> names;
  for (std::string_view key : std::views::reverse(path)) {
    while (!key.empty() && names.size() < 2) {
      const std::size_t dot = key.rfind('.');
      names.push_back(plain_name(key.substr(dot + 1)));
      key = key.substr(0, dot == std::string_view::npos ? 0 : dot);
    }
  }
  names.resize(2);
  return {std::move(names[0]), std::move(names[1])};
}

bool has_stack(std::string_view text) {
  take_line(text);
  return is_stack_line(trim(take_line(text)));
}

}  // namespace

bool names_the_text(std::string_view name) {
  return place_in(kTextNames, last_names({std::string(name)}).first) < kTextNames.size();
}

void Fields::add(const JsonPath& path, std::string_view value, bool is_string) {
  const auto [name, parent] = last_names(path);
  const auto is_stream = [](std::string_view each) { return place_in(kStreamNames, each) < kStreamNames.size(); };
  // Loki has the labels under "stream", and each record as a time and a text under "values".
  if (is_stream(name) || is_stream(parent + name) || parent == "stream") {
    record_.stream.append(record_.stream.empty() ? "" : " ").append(value);
    return;
  }
  if (place_in(kTimeNames, name) < kTimeNames.size() || (name == "values" && record_.time.empty())) {
    if (record_.time.empty()) record_.time = value;
    return;
  }
  if (!is_string) return;
  const std::size_t rank = place_in(kTextNames, name);
  if (rank == kTextNames.size()) {
    const bool is_dump = landmarks_->has_cue(value) && landmarks_->find_opening(value).has_value();
    if (value.find('\n') != std::string_view::npos && (is_dump || has_stack(value))) {
      attachment_ = value;
      if (!is_dump) return;
    }
    if (is_dump) *learnt_ = name;
    if (name != *learnt_ || name.empty()) return;
  }
  if (rank < rank_) {
    record_.text = value;
    text_path_ = path;
    rank_ = rank;
  } else if (path == text_path_) {
    record_.text.append("\n").append(value);
  }
}

std::optional<Record> Fields::finish() && {
  if (rank_ == kNoText) return std::nullopt;
  if (record_.text.find('\n') == std::string::npos && !attachment_.empty()) record_.text += '\n' + attachment_;
  return std::move(record_);
}

}  // namespace dumpdiag::input
