#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>

#include "triage/desk.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

std::string situation(const std::string& name) {
  return source_path("tests/field/situations/" + name + "/dumps.tar.xz");
}

const std::string kKnown =
    R"({"format": 1, "frames": [{"cause": "database", "frame": "ClientPreparedStatement.execute", "note": "Ask the DBA"}]})";

}  // namespace

TEST_CASE("--dumps picks a range, and the dumps keep their numbers", "[situations]") {
  const auto with = [](const std::string& range) {
    return run_dumpdiag({"analyze", "--json", "--dumps", range, situation("episode-tomcat-slow-database")});
  };
  CHECK(json::parse(with("1-8").out)["verdict"]["span"].is_null());
  const json part = json::parse(with("10-13").out);
  CHECK(part["verdict"]["span"]["first"] == 10);
  CHECK(part["verdict"]["span"]["ongoing"] == true);
  CHECK(part["processes"][0]["dumps"].size() == 4);
  CHECK(json::parse(with("14-").out)["processes"][0]["dumps"].back()["number"] == 24);
  CHECK(objections("output.schema.json", {part.dump()}).empty());
  for (const char* wrong : {"0-3", "5-2", "x", "-3", "1-2-3", "25-30"}) CHECK(with(wrong).exit_code == 2);
}

TEST_CASE("every format tells the time, the changes, the server and the known note", "[situations]") {
  const Desk desk;
  const std::string format = GENERATE("text", "json", "markdown", "html");
  const auto report = [&](const std::string& name, const Words& more = {}) {
    Words command{"analyze", "--format", format, situation(name)};
    command.insert(command.end(), more.begin(), more.end());
    return run_dumpdiag(command).out;
  };
  CHECK_THAT(report("episode-tomcat-slow-database"),
             has("19:33:24") && has(format == "json" ? R"("backlog": "lasting")" : "........#######........."));
  CHECK_THAT(report("nodes-tomcat-one-slow-bureau"), has("against 0.3"));
  CHECK_THAT(report("client-and-database-row-lock", {"--known", desk.write("known", kKnown)}),
             has("The server in") && has("Ask the DBA"));
}

TEST_CASE("a client whose whole pool waits for a congested server is not called healthy", "[situations]") {
  const json report = json::parse(run_dumpdiag({"analyze", "--json", situation("client-and-broker-slow-disk")}).out);
  CHECK(report["processes"][0]["verdict"]["status"] == "congested");
  CHECK(report["processes"][0]["verdict"]["caused_by"] == report["verdict"]["process"]);
}

TEST_CASE("triage counts, looks up and shows a ticket's other findings, after a merge too", "[situations]") {
  const Desk desk;
  const std::string known = desk.write("known", kKnown);
  std::filesystem::copy(situation("client-and-database-row-lock"), desk.file("again.tar.xz"));
  const Words tickets{situation("client-and-database-row-lock"), desk.file("again.tar.xz"),
                      situation("concern-selector-spin")};
  const std::string stored = desk.write("stored", triage({"--format", "jsonl"}, tickets).out);
  CHECK(objections("triage-line.schema.json", lines_of(contents_of(stored))).empty());
  for (const char* format : {"text", "json", "csv", "html"}) {
    const std::string direct = triage({"--format", format, "--known", known}, tickets).out;
    CHECK_THAT(direct, has("Ask the DBA") && has("database in ClientPreparedStatement.execute"));
    CHECK(direct == triage({"--format", format, "--known", known, "--merge", stored}).out);
  }
  CHECK(json::parse(triage({"--json", "--merge", stored}).out)["problems"][1]["ticket_count"] == 2);
  CHECK(triage({"--fail-on", "cpu", "--merge", stored}).exit_code == 1);
  CHECK(triage({"--fail-on", "gc"}, tickets).exit_code == 0);
}

TEST_CASE("locks and threads are found as the dump writes them", "[situations]") {
  const std::string sample = source_path("samples/jetty-deadlock");
  const auto process = [&](Words options) {
    options.insert(options.begin(), {"threads", "--json", sample});
    const std::string out = run_dumpdiag(options).out;
    CHECK(objections("threads.schema.json", {json::parse(out).dump()}).empty());
    return json::parse(out)["processes"][0];
  };
  const json locks = process({"--locks"})["locks"];
  CHECK(locks[0]["waiters"].size() == 7);
  CHECK(locks[0]["link"] == "proven");
  CHECK(process({"--locks", "--follow", "<" + locks[0]["id"].get<std::string>() + ">"})["locks"].size() == 3);
  for (const char* id : {"#42", "42", "4780", "0x12ac", "nid=0x12AC"}) {
    const json threads = process({"--follow", id})["threads"];
    REQUIRE(threads.size() == 1);
    CHECK(threads[0]["name"] == "price-refresh-1");
  }
  CHECK(process({"--follow", "#4780"})["threads"].empty());
  CHECK_THAT(run_dumpdiag({"threads", sample, "--follow", "#42"}).out,
             has("holds 0x") && has("wants 0x") && has("awaited by"));
}

TEST_CASE("the manual's six answers are what the program prints", "[docs]") {
  const Desk desk;
  for (const char* question :
       {"Since when", "What changed", "Which node", "Who holds this lock", "Who burns CPU", "Is it leaking threads"}) {
    const Words lines = lines_of(blocks_under("docs/questions.md", question).at(0));
    const Outcome outcome =
        desk.shell("cd '" + source_path("tests/field/situations") + "' && " + lines.at(0).substr(2));
    for (const std::string& line : std::span(lines).subspan(1)) CHECK_THAT(outcome.out, has(line == "..." ? "" : line));
  }
}
