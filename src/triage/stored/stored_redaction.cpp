#include "dumpdiag/triage/stored_redaction.hpp"

#include <sstream>

#include "report/json/values.hpp"

namespace dumpdiag::triage {
namespace {

using redact::Redactor;
using report::Json;

/// The fields whose values are dumpdiag's own words.
constexpr std::string_view kKept =
    " tool_version status cause confidence symptom signature rule code id kind activity from to ";

/// Every text in the document, in order, with the name of the field that it is in.
std::vector<std::pair<std::string_view, std::string*>> texts_in(Json& document) {
  std::vector<std::pair<std::string_view, std::string*>> texts;
  std::vector<std::pair<std::string_view, Json*>> pending{{"", &document}};
  while (!pending.empty()) {
    const auto [field, value] = pending.back();
    pending.pop_back();
    if (value->is_string()) texts.emplace_back(field, &value->get_ref<std::string&>());
    if (!value->is_structured()) continue;
    for (auto item = value->end(); item != value->begin();) {
      --item;
      pending.emplace_back(value->is_object() ? std::string_view(item.key()) : field, &*item);
    }
  }
  return texts;
}

}  // namespace

void learn_from_stored(const std::string& line, const model::NameMarker& marker, Redactor& redactor) {
  Json document = Json::parse(line);
  for (const auto& [field, text] : texts_in(document)) {
    if (field == "name" || field == "stage") redactor.learn_from_name(*text, marker);
    if (field == "ticket" || field == "source" || field == "summary" || field == "text")
      redactor.learn_from_text(*text);
    if (field != "summary" && field != "text") continue;
    // A stored sentence is plain text, with its threads' names in quotes.
    std::istringstream sentence(*text);
    for (std::string words, name; std::getline(sentence, words, '"') && std::getline(sentence, name, '"');)
      redactor.learn_from_name(name, marker);
  }
}

std::string redacted_line(const std::string& line, Redactor& redactor) {
  Json document = Json::parse(line);
  for (const auto& [field, text] : texts_in(document)) {
    // A chain's "link" is a word too, but a known problem's is an address.
    if (kKept.find(" " + std::string(field) + " ") != std::string_view::npos ||
        (field == "link" && (*text == "proven" || *text == "inferred")))
      continue;
    *text = field == "stack" || field.starts_with("function") ? redactor.function(*text)
            : field == "file"                                 ? redactor.file(*text)
                                                              : redactor.text(*text);
  }
  return report::serialised(document);
}

}  // namespace dumpdiag::triage
