#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/report/json.hpp"

// What the JSON documents have in common. It is slow to compile, so only their writers include it.
namespace dumpdiag::report {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as in a file's name, become U+FFFD. Whatever a terminal would act on is escaped.
std::string serialised(const Json& value, int indent = -1);

/// An object without its closing brace, for the caller to go on with fields that are too large to build whole.
inline std::string left_open(const Json& object) {
  std::string text = serialised(object);
  text.back() = ',';
  return text;
}

inline Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
inline Json or_null(std::uint64_t line) { return line == 0 ? Json() : Json(line); }

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

template <typename Enum>
Json word_or_null(const std::optional<Enum>& value) {
  return value ? Json(model::word(*value)) : Json();
}

template <typename Items, typename Convert>
Json list(const Items& items, Convert convert) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(convert(item));
  return all;
}

Json warning_json(const model::Warning& warning);
Json dump_json(const describe::DumpReport& dump);
Json span_json(const std::optional<describe::Span>& span);
Json known_json(const std::optional<describe::Known>& known);
Json finding_json(const describe::Finding& finding);

}  // namespace dumpdiag::report
