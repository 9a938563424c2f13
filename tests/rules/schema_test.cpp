#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "dumpdiag/rules/rule_book.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/schema.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using nlohmann::json;

namespace {

const std::string kSchema = "rule-pack.schema.json";

/// What the reader lists as right, when `body` has a word that is near to none.
std::set<std::string> known_to_reader(const std::string& body) {
  std::string message;
  try {
    rules::read_pack(R"({"format": 1, "name": "p", )" + body + "}", "p.json");
  } catch (const rules::PackError& error) {
    message = error.what();
  }
  const std::string opening = "expected one of: ";
  REQUIRE_THAT(message, has(opening));
  std::set<std::string> words;
  std::istringstream list(message.substr(message.find(opening) + opening.size()));
  for (std::string word; std::getline(list >> std::ws, word, ',');) words.insert(word);
  return words;
}

}  // namespace

TEST_CASE("the schema accepts the built-in packs, and refuses a mistake", "[rules][docs]") {
  std::vector<std::string> packs;
  for (const auto& file : rules::built_in_packs()) packs.push_back(json::parse(file.text, nullptr, true, true).dump());
  CHECK(objections(kSchema, packs).empty());
  CHECK_THAT(objections(kSchema, {R"({"format": 1, "name": "p", "frames": {"match": "a", "dose": "disk"}})"}),
             has("refused"));
}

TEST_CASE("the reader, the schema and the manual know the same words", "[rules][docs]") {
  const auto [place, body] = GENERATE(table<std::string, std::string>({
      {"/properties", R"("zzzzzzzz": 1)"},
      {"/$defs/stage/properties", R"("stages": {"zzzzzzzz": 1})"},
      {"/$defs/stage/properties/role/enum", R"("stages": {"id": "s", "role": "zzzzzzzz"})"},
      {"/$defs/queue/properties", R"("queues": {"zzzzzzzz": 1})"},
      {"/$defs/frame_rule/properties", R"("frames": {"zzzzzzzz": 1})"},
      {"/$defs/frame_rule/properties/does/enum", R"("frames": {"match": "a", "does": "zzzzzzzz"})"},
      {"/$defs/word_rule/properties", R"("words": {"zzzzzzzz": 1})"},
      {"/$defs/word_place/enum", R"("words": {"match": "a", "in": "zzzzzzzz"})"},
      {"/$defs/hint/enum", R"("frames": {"match": "a", "hint": "zzzzzzzz"})"},
      {"/$defs/frame_rule/properties/context/anyOf/0/enum", R"("frames": {"match": "a", "context": "zzzzzzzz"})"},
      {"/$defs/awaited/enum", R"("frames": {"match": "a", "waits_for": "zzzzzzzz"})"},
      {"/$defs/harmless/properties", R"("harmless": {"zzzzzzzz": 1})"},
      {"/$defs/deadline/properties", R"("deadlines": {"zzzzzzzz": 1})"},
      {"/$defs/diagnosis/properties", R"("diagnoses": {"zzzzzzzz": 1})"},
      {"/$defs/diagnosis/properties/when/properties", R"("diagnoses": {"when": {"zzzzzzzz": 1}})"},
      {"/$defs/example_threads/properties", R"("examples": {"title": "t", "threads": {"zzzzzzzz": 1}})"},
  }));
  const json listed = json::parse(contents_of(source_path("docs/schema/" + kSchema))).at(json::json_pointer(place));
  std::set<std::string> in_schema;
  for (const auto& item : listed.items())
    in_schema.insert(listed.is_array() ? item.value().get<std::string>() : item.key());
  CHECK(in_schema == known_to_reader(body));

  const std::string manual = contents_of(source_path("docs/reference/rule-packs.md"));
  for (const auto& word : in_schema) {
    INFO(word);
    CHECK(manual.find(word) != std::string::npos);
  }
}
