#include "triage/desk.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

/// The usual tickets, their JSONL in "all.jsonl", and the manual's "known.json".
struct EarlierRun : Desk {
  EarlierRun() {
    add_usual();
    write("known.json", blocks_under("docs/triage.md", "Known problems").front());
    lines = lines_of(shell("dumpdiag triage --format jsonl tickets/* | tee all.jsonl").out);
  }

  Outcome merge(const std::string& text, const std::string& options = "--format jsonl") const {
    write("part.jsonl", text);
    return shell("dumpdiag triage --merge part.jsonl " + options);
  }

  std::string changed(std::size_t line, const std::string& place, const json& value) const {
    json object = json::parse(lines[line]);
    object[json::json_pointer(place)] = value;
    return object.dump() + "\n";
  }

  Words lines;
};

}  // namespace

TEST_CASE_METHOD(EarlierRun, "a merge gives the report of one run, however it was split and saved", "[triage]") {
  const std::string options = GENERATE("--verbose", "--json", "--format csv", "--json --known known.json");
  write("parts/a", lines[5] + "\n" + lines[0]);
  write("parts/b", "\xEF\xBB\xBF" + lines[4] + "\r\n\r\n" + lines[3] + "\r\n");
  write("c", lines[1] + "\n");
  write("d", lines[2] + "\n");
  const Outcome merged = shell("gzip c; iconv -f UTF-8 -t UTF-16 d | dumpdiag triage --merge parts c.gz - " + options);
  CHECK(merged.exit_code == 0);
  CHECK(merged.out == shell("dumpdiag triage tickets/* " + options).out);
}

TEST_CASE_METHOD(EarlierRun, "merged lines keep their notes, unless --known is given", "[triage]") {
  const std::string noted = shell("dumpdiag triage --format jsonl --known known.json tickets/*").out;
  CHECK(json_lines(noted)[0]["known"]["note"] == "The orders table lacks its index.");
  CHECK(json_lines(noted)[2]["known"] ==
        json{{"note", "A note alone can be a string."}, {"link", nullptr}, {"match", nullptr}});
  CHECK(merge(noted).out == noted);
  CHECK_THAT(merge(noted, "").out, has("[Known: The orders table lacks its index. https://bugs.example/512]"));
  CHECK_THAT(merge(noted, "--format csv").out,
             has(",The orders table lacks its index.,https://bugs.example/512,,\r\n"));
  CHECK(merge(contents_of(file("all.jsonl")), "--format jsonl --known known.json").out == noted);
  write("none.json", R"({"format": 1, "signatures": {}})");
  CHECK(merge(noted, "--format jsonl --known none.json").out == contents_of(file("all.jsonl")));

  const Outcome bad = merge(noted, "--format jsonl --known all.jsonl");
  CHECK(bad.exit_code == 2);
  CHECK(json::parse(bad.out)["error"]["code"] == "bad-known");
}

TEST_CASE_METHOD(EarlierRun, "--fail-on counts after a merge what it counted before", "[triage]") {
  CHECK(merge(lines[2], "--fail-on congested").exit_code == 1);
  CHECK(merge(lines[2], "--fail-on idle,error").exit_code == 0);
  CHECK(merge(lines[2] + "\n" + lines[3], "--fail-on error").exit_code == 1);
  CHECK(merge(lines[3], "--fail-on error").exit_code == 3);
  CHECK(merge(changed(0, "/verdict/confidence", "low"), "--fail-on congested --min-confidence medium").exit_code == 0);
  const std::string cluster =
      shell("mkdir two; cp -P tickets/103 tickets/106 two; dumpdiag triage --format jsonl two").out;
  CHECK(merge(cluster, "--fail-on idle").exit_code == 1);
}

TEST_CASE_METHOD(EarlierRun, "a ticket's last line counts, but an error never replaces a verdict", "[triage]") {
  const std::string healthy_now = changed(1, "/ticket", "tickets/103");
  const Outcome later = merge(lines[2] + "\n" + lines[5] + "\n" + healthy_now, "--format jsonl --fail-on deadlocked");
  CHECK(later.exit_code == 0);
  CHECK(later.out == healthy_now + lines[5] + "\n");
  CHECK_THAT(later.err, has("part.jsonl:3: tickets/103 has been seen before"));
  const std::string failed = changed(3, "/ticket", "tickets/103");
  CHECK(merge(failed + lines[2]).out == lines[2] + "\n");
  CHECK(merge(lines[2] + "\n" + failed).out == lines[2] + "\n");
}

TEST_CASE_METHOD(EarlierRun, "a line that is cut short costs only its own ticket", "[triage]") {
  const auto [length, ticket] =
      GENERATE(table<std::size_t, std::string>({{1, "part.jsonl:2"}, {50, "part.jsonl:2"}, {700, "tickets/101"}}));
  const std::string cut = lines[1] + "\n" + lines[0].substr(0, length);
  const Outcome outcome = merge(cut, "--format jsonl --fail-on error");
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(outcome.err, has("part.jsonl:2: this line is cut short"));
  const auto merged = json_lines(outcome.out);
  REQUIRE(merged.size() == 2);
  CHECK(merged[1]["ticket"] == ticket);
  CHECK(merged[1]["error"]["code"] == "cut-line");
  CHECK(merge(cut + lines[2] + "\n").out == outcome.out + lines[2] + "\n");
}

TEST_CASE_METHOD(EarlierRun, "a run that failed, or a damaged file, does not pass unseen", "[triage]") {
  const Outcome outcome = shell(
      "dumpdiag triage --format jsonl >failed; gzip <all.jsonl | head -c 30 >cut.gz; touch empty;"
      "dumpdiag triage --merge all.jsonl failed cut.gz empty --format csv");
  CHECK_THAT(outcome.out, has("failed:1,error,usage,") && has("cut.gz,error,damaged,"));
  CHECK_THAT(outcome.err, has("empty is empty"));
  CHECK(merge("").exit_code == 3);
  CHECK(shell("dumpdiag triage --merge all.jsonl missing").exit_code == 3);
}

TEST_CASE_METHOD(EarlierRun, "a merge refuses lines that it cannot understand", "[triage]") {
  const auto complaint = [&](const std::string& line) {
    const Outcome outcome = merge(lines[1] + "\n" + line, "");
    CHECK(outcome.exit_code == 3);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, has("part.jsonl:2: "));
    return outcome.err;
  };
  CHECK_THAT(complaint(R"({"schema_version": 2, "item": []})"), has("has schema_version 2"));
  CHECK_THAT(complaint(changed(0, "/verdict/status", "on-fire")), has("does not know the status \"on-fire\""));
  CHECK_THAT(complaint(changed(0, "/verdict", 7)), has("\"verdict\" is missing or wrong"));
  CHECK_THAT(complaint(changed(0, "/dump_count", -1)), has("\"dump_count\""));
  CHECK_THAT(complaint("Full thread dump"), has("not from dumpdiag triage --format jsonl"));
  CHECK_THAT(complaint("[1]"), has("\"schema_version\""));
  CHECK_THAT(complaint(std::string(100000, '[')), has("nested too deeply"));
  CHECK_THAT(complaint(shell("dumpdiag triage --json tickets/101 | jq -c .").out), has("\"ticket\" is missing"));
  for (const std::string command : {"triage", "analyze"})
    CHECK_THAT(merge(shell("dumpdiag " + command + " --json tickets/101").out).err, has("not from dumpdiag triage"));
}

TEST_CASE_METHOD(EarlierRun, "a merge keeps the fields and causes of later releases", "[triage]") {
  const std::string line = changed(0, "/verdict/cause", "quantum") + changed(1, "/novelty", true);
  CHECK(merge(line).out == line);
  CHECK_THAT(merge(line, "--format csv").out, has("congested,quantum,"));
}
