#include "dumpdiag/triage/known.hpp"

#include "dumpdiag/triage/result.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;
using dumpdiag::triage::read_known;

namespace {

const std::string kSignature = "1-0123456789abcdef";

/// A file whose third line has this entry.
std::string with_entry(const std::string& entry, const std::string& signature = kSignature) {
  return "{\"format\": 1,\n\"signatures\": {\n\"" + signature + "\": " + entry + "\n}}\n";
}

}  // namespace

TEST_CASE("known signatures are read however the file was saved, and a later file wins", "[triage]") {
  const Desk desk;
  const std::string first =
      desk.write("first",
                 "\xEF\xBB\xBF// Ours.\r\n{\"signatures\": {\r\n"
                 "\"1-0123456789abcdef\": {\"link\": \"http://a/1\", /* ! */ \"note\": \"\xc3\xa9\"},\r\n"
                 "\"2-a-later-scheme\": \"Only a note\"},\r\n\"format\": 1}\r\n\r\n");
  REQUIRE(desk.shell("iconv -f UTF-8 -t UTF-16BE first >wide; tail -c +4 first | iconv -f UTF-8 -t LATIN1 >narrow")
              .exit_code == 0);
  for (const std::string& path : {first, desk.file("wide"), desk.file("narrow")}) {
    const auto known = read_known({path});
    CHECK(known.look_up(kSignature, "", {}).value().note == "\xc3\xa9");
    CHECK(known.look_up(kSignature, "", {}).value().link == "http://a/1");
    CHECK(known.look_up("2-a-later-scheme", "", {}).value().note == "Only a note");
  }
  const auto both = read_known({first, desk.write("second", with_entry("\"Newer\""))});
  CHECK(both.look_up("2-a-later-scheme", "", {}));
  CHECK(both.look_up(kSignature, "", {}).value().note == "Newer");
  CHECK(both.look_up(kSignature, "", {}).value().link.empty());
}

TEST_CASE("a mistake in a file of known signatures is named, with its line", "[triage]") {
  const auto [text, complaint] = GENERATE(table<std::string, std::string>({
      {"", "known: this file is empty"},
      {with_entry("\"a\","), "known:4: not valid JSON"},
      {with_entry("\"a\"", "1-0123"), "known:3: \"1-0123\" is not a signature"},
      {with_entry("\"a\", \"" + kSignature + "\": \"b\""), "known:3: " + kSignature + " is given twice"},
      {with_entry(R"({"url": "a"})"), R"(known:3: unknown key "url"; expected "note" or "link")"},
      {with_entry(R"({"note": "a", "note": "b"})"), "known:3: \"note\" is given twice"},
      {with_entry(R"({"link": 512})"), "known:3: expected text in quotes"},
      {with_entry("512"), "known:3: expected a note"},
      {with_entry("{}"), "known:3: this entry needs a note or a link"},
      {with_entry(std::string(100'000, '[')), "known:3: expected a note"},
      {R"({"format": 1, "frames": [{"note": "a"}]})", R"(needs a "frame")"},
      {R"({"format": 1, "frames": [{"cause": "db", "frame": "a", "note": "a"}]})", R"("db" is not a cause)"},
      {R"({"format": 1, "frames": {}})", R"(expected [{"cause")"},
      {R"({"signatures": {}})", "\"format\" is missing"},
      {R"({"format": "1"})", "known:1: expected the number 1"},
      {R"({"1-0123456789abcdef": "a"})", R"(expected {"format": 1, "signatures")"},
      {R"({"entries": [{"a": 1}], "format": 2})", "has format 2, and this dumpdiag knows only format 1"},
      {std::string(std::size_t{17} << 20U, '\n'), "at most 16 MiB"},
  }));
  const ScratchFolder folder;
  CHECK_THROWS_WITH(read_known({folder.write("known", text)}), has(complaint));
}

TEST_CASE("the schema of known signatures agrees with their reader", "[triage]") {
  const std::string manual = blocks_under("docs/triage.md", "Known problems").front();
  const Words good{nlohmann::json::parse(manual, nullptr, true, /*ignore_comments=*/true).dump(), R"({"format": 1})",
                   R"({"$schema": "known.schema.json", "format": 1, "signatures": {"12-x": "a"}})",
                   with_entry(R"({"note": null, "link": "a"})")};
  const ScratchFolder folder;
  CHECK(objections("known.schema.json", good).empty());
  for (const std::string& text : good) CHECK_NOTHROW(read_known({folder.write("known", text)}));
  for (const std::string& text : {with_entry("\"a\"", "1-0123"), with_entry(R"({"note": ""})"),
                                  with_entry(R"({"note": "a", "url": "b"})"), std::string(R"({"format": 2})")}) {
    CHECK_FALSE(objections("known.schema.json", {text}).empty());
    CHECK_THROWS_AS(read_known({folder.write("known", text)}), dumpdiag::triage::BatchError);
  }
}

TEST_CASE("an entry by cause and frame matches through any caller", "[triage]") {
  const ScratchFolder folder;
  const auto known = read_known({folder.write("known", R"({"format": 1, "signatures": {"1-0123456789abcdef": "exact"},
      "frames": [{"cause": "database", "frame": "Dao.find", "note": "query"}, {"frame": "shop.mail.*", "note": "mail"}]})")});
  const auto note = [&](const std::string& signature, const char* cause, const Words& functions) {
    return known.look_up(signature, cause, functions).value_or(dumpdiag::describe::Known()).note;
  };
  CHECK(note("1-a", "database", {"shop.Dao.find", "shop.Cart.show"}) == "query");
  CHECK(note("1-b", "database", {"shop.Dao.find", "shop.Bill.print"}) == "query");
  CHECK(note("1-a", "cpu", {"shop.Dao.find"}).empty());
  CHECK(note("1-a", "database", {"shop.Dao.findAll"}).empty());
  CHECK(note("1-a", "network", {"shop.mail.Sender.send"}) == "mail");
  CHECK(note(kSignature, "database", {"shop.Dao.find"}) == "exact");
}
