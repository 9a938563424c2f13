#include "triage/stored/stored_line.hpp"

#include <fmt/format.h>

#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/input/json.hpp"
#include "report/json/values.hpp"

namespace dumpdiag::triage {
namespace {

using report::Json;

/// How every line starts. It cannot be inside a string, where quotes are escaped.
constexpr std::string_view kOpening = R"({"schema_version":)";
/// A line has 7 levels and some 20 members in an object. The library copies values by recursion, and finds members
/// by searching, so far more than that is refused.
constexpr std::size_t kMaxDepth = 32;
constexpr std::size_t kMaxMembers = 256;

/// The ticket that a line names before it breaks off.
std::string ticket_in(std::string_view text) {
  struct Finder final : input::JsonVisitor {
    void value(const input::JsonPath& path, std::string_view found, bool is_string) override {
      if (is_string && path.size() == 1 && path.front() == "ticket") ticket = found;
    }
    std::string ticket;
  } finder;
  input::read_json(text, [] { return false; }, finder);
  return finder.ticket;
}

class LineReading {
 public:
  LineReading(const TextLine& line, const Settings& settings, bool renews_known)
      : line_(line), settings_(settings), renews_known_(renews_known) {}

  /// Nothing if `text` is not whole JSON.
  std::optional<Result> read(std::string_view text) const {
    Json line = parsed(text);
    if (line.is_discarded()) return std::nullopt;
    check_version(line);
    // A whole run failed, and this is all that it printed.
    if (!line.contains("ticket") && !line.contains("tickets") && line.contains("error"))
      return failed("", error_in(line["error"]));

    Result result{.row = {.ticket = text_at(line, "ticket"),
                          .dump_count = member(line, "dump_count", &Json::is_number_unsigned).get<std::size_t>()}};
    if (line.contains("error")) {
      result.row.error = error_in(line["error"]);
    } else {
      read_findings(line, result.row);
    }
    if (settings_.wants_lines) result.line = line.dump();
    return result;
  }

  Result read_cut(std::string_view text) const {
    if (!text.starts_with(kOpening) && !kOpening.starts_with(text)) refuse("it is not a whole JSON object");
    return failed(ticket_in(text),
                  {std::string(kCutLine), line_.place() + ": this line is cut short; triage its ticket again"});
  }

 private:
  [[noreturn]] void refuse(std::string_view reason) const {
    throw BatchError(
        kBadLine, fmt::format("{}: this line is not from dumpdiag triage --format jsonl: {}", line_.place(), reason));
  }

  Json parsed(std::string_view text) const {
    std::vector<std::size_t> members;
    const auto check = [&](int depth, Json::parse_event_t event, Json& /*value*/) {
      if (event == Json::parse_event_t::object_start) members.push_back(0);
      if (event == Json::parse_event_t::object_end) members.pop_back();
      if (static_cast<std::size_t>(depth) > kMaxDepth) refuse("it is nested too deeply");
      if (event == Json::parse_event_t::key && ++members.back() > kMaxMembers) refuse("it has too many fields");
      return true;
    };
    return Json::parse(text, check, /*allow_exceptions=*/false);
  }

  void check_version(const Json& line) const {
    const auto version = member(line, "schema_version", &Json::is_number_unsigned).get<std::uint64_t>();
    if (version == report::kSchemaVersion) return;
    throw BatchError("newer-format",
                     fmt::format("{}: this line has schema_version {}, and this dumpdiag knows only {}; merge it with "
                                 "the dumpdiag that wrote it",
                                 line_.place(), version, report::kSchemaVersion));
  }

  const Json& member(const Json& object, const char* key, bool (Json::*has_type)() const noexcept) const {
    const auto found = object.find(key);
    if (found == object.end() || !((*found).*has_type)()) refuse(fmt::format("\"{}\" is missing or wrong", key));
    return *found;
  }

  std::string text_at(const Json& object, const char* key) const {
    return member(object, key, &Json::is_string).get<std::string>();
  }

  static bool has(const Json& object, const char* key) { return object.contains(key) && !object[key].is_null(); }

  std::string text_or_null_at(const Json& object, const char* key) const {
    return has(object, key) ? text_at(object, key) : "";
  }

  template <typename Enum>
  Enum word_at(const Json& object, const char* key) const {
    const std::string text = text_at(object, key);
    if (const auto value = model::from_word<Enum>(text)) return *value;
    throw BatchError("newer-format", fmt::format("{}: this dumpdiag does not know the {} \"{}\"; merge this line with "
                                                 "the dumpdiag that wrote it",
                                                 line_.place(), key, text));
  }

  report::TicketError error_in(const Json& error) const { return {text_at(error, "code"), text_at(error, "message")}; }

  /// Without a ticket's name, the line's place stands in for it.
  Result failed(const std::string& ticket, report::TicketError error) const {
    Result result{.row = {.ticket = ticket.empty() ? line_.place() : ticket, .error = std::move(error)}};
    if (settings_.wants_lines) result.line = report::json_line(result.row, {}, settings_.tool_version);
    return result;
  }

  /// Those of a whole finding's culprits, or those that a brief one lists.
  std::vector<std::string> functions_in(const Json& finding) const {
    std::vector<std::string> functions;
    const auto add = [&](const Json& object, const char* key) {
      for (const Json& function : list_at(object, key)) {
        if (function.is_string()) functions.push_back(function.get<std::string>());
      }
    };
    add(finding, "functions");
    for (const Json& culprits : list_at(finding, "culprits")) add(culprits, "stack");
    return functions;
  }

  const Json& list_at(const Json& object, const char* key) const {
    static const Json none = Json::array();
    return has(object, key) ? member(object, key, &Json::is_array) : none;
  }

  /// `noted` is the object that has its "known".
  report::FindingRow row_in(const Json& finding, Json& noted) const {
    report::FindingRow row{
        .process = text_or_null_at(finding, "process"),
        .status = word_at<describe::Status>(finding, "status"),
        .confidence = word_at<describe::Confidence>(finding, "confidence"),
        .cause = text_or_null_at(finding, "cause"),
        .stage = text_or_null_at(finding, "stage"),
        .summary = text_or_null_at(finding, "summary"),
        .signature = text_or_null_at(finding, "signature"),
        .where = text_or_null_at(has(finding, "where") ? finding["where"] : finding, "function"),
        .is_ongoing = !has(finding, "span") || member(finding["span"], "ongoing", &Json::is_boolean).get<bool>()};
    if (renews_known_) {
      row.known = settings_.known.look_up(row.signature, row.cause, functions_in(finding));
      noted["known"] = report::known_json(row.known);
    } else if (has(noted, "known")) {
      const Json& known = noted["known"];
      row.known = {text_or_null_at(known, "note"), text_or_null_at(known, "link"), text_or_null_at(known, "match")};
    }
    return row;
  }

  void read_findings(Json& line, report::TicketRow& row) const {
    text_at(member(line, "verdict", &Json::is_object), "summary");
    row.verdict = row_in(line["verdict"], line);
    if (renews_known_ && line["verdict"].contains("known")) line["verdict"]["known"] = line["known"];
    for (std::size_t i = 0; i < list_at(line, "also").size(); ++i)
      row.also.push_back(row_in(line["also"][i], line["also"][i]));
    for (const Json& concern : list_at(line, "concerns"))
      row.concerns.push_back({word_at<describe::ConcernKind>(concern, "kind"), text_at(concern, "text")});
  }

  const TextLine& line_;
  const Settings& settings_;
  bool renews_known_;
};

}  // namespace

std::vector<Result> read_stored_line(const TextLine& line, const Settings& settings, bool renews_known) {
  const LineReading reading(line, settings, renews_known);
  std::vector<Result> results;
  std::string_view rest = input::trim(line.text);
  if (std::optional<Result> whole = reading.read(rest)) {
    results.push_back(std::move(*whole));
    return results;
  }
  while (!rest.empty()) {
    const std::string_view text = rest.substr(0, rest.find(kOpening, 1));
    std::optional<Result> part = reading.read(text);
    results.push_back(part ? std::move(*part) : reading.read_cut(text));
    rest.remove_prefix(text.size());
  }
  return results;
}

}  // namespace dumpdiag::triage
