#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "input/scratch_folder.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/schema.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

std::string sample(const std::string& name) { return source_path("samples/" + name); }

json json_of(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  return json::parse(run_dumpdiag(arguments).out);
}

int exit_code(const std::string& name, std::vector<std::string> options) {
  options.insert(options.begin(), "analyze");
  options.push_back(sample(name));
  return run_dumpdiag(options).exit_code;
}

}  // namespace

TEST_CASE("each sample gets its verdict", "[cli]") {
  const auto [name, status, cause, stage] = GENERATE(table<std::string, std::string, json, json>({
      {"wso2-slow-insert", "congested", "database", "Stream dispatcher"},
      {"wso2-dead-dispatcher", "congested", "missing-consumer", "DataBridge core"},
      {"wso2-no-input", "idle", "no-input", nullptr},
      {"pipeline-slow-stage", "congested", "network", "ledger-publish-*"},
      {"jetty-healthy", "healthy", nullptr, nullptr},
  }));
  const json verdict = json_of({"analyze", sample(name)})["verdict"];
  CHECK(verdict["status"] == status);
  CHECK(verdict["cause"] == cause);
  CHECK(verdict["stage"] == stage);
  CHECK(verdict["signature"].is_string() == (status == "congested"));
}

TEST_CASE("real output fits the schema, and broken output does not", "[cli]") {
  std::vector<std::string> documents{run_dumpdiag({"parse", "--json", sample("jetty-deadlock/dump-1.txt")}).out,
                                     run_dumpdiag({"analyze", "--json", "no-such-file"}).out,
                                     run_dumpdiag({"analyze", "--json", source_path("samples")}).out};
  CHECK(objections("output.schema.json", documents).empty());
  CHECK(json::parse(documents.back())["processes"].size() == 12);

  json broken = json::parse(documents.back());
  broken["verdict"]["status"] = "fine";
  CHECK_FALSE(objections("output.schema.json", {broken.dump()}).empty());
}

TEST_CASE("a culprit's place is the line of its thread", "[cli]") {
  const json thread = json_of({"analyze", sample("wso2-slow-insert")})["verdict"]["culprits"][0]["threads"][0];
  std::istringstream lines(contents_of(thread["source"]));
  std::string line;
  for (int number = 0; number < thread["line"]; ++number) std::getline(lines, line);
  CHECK_THAT(line, has(thread["name"]));
}

TEST_CASE("--fail-on turns a status into exit code 1", "[cli]") {
  CHECK(exit_code("wso2-slow-insert", {}) == 0);
  CHECK(exit_code("wso2-slow-insert", {"--fail-on", "congested"}) == 1);
  CHECK(exit_code("wso2-slow-insert", {"--fail-on", "deadlocked"}) == 0);
  CHECK(exit_code("wso2-slow-insert", {"--fail-on", "idle,congested"}) == 1);
  CHECK(exit_code("jetty-deadlock", {"--fail-on", "congested"}) == 1);
  CHECK(exit_code("jetty-healthy", {"--fail-on", "congested", "--fail-on", "inconclusive"}) == 0);
  CHECK(exit_code("wso2-slow-insert/dump-1.txt", {"--fail-on", "congested", "--min-confidence", "medium"}) == 1);
  CHECK(exit_code("wso2-slow-insert/dump-1.txt", {"--fail-on", "congested", "--min-confidence", "high"}) == 0);
  CHECK(exit_code("wso2-slow-insert", {"--fail-on", "idle", sample("wso2-no-input")}) == 1);
}

TEST_CASE("wrong usage is exit code 2, with an error document if JSON was asked for", "[cli]") {
  CHECK(run_dumpdiag({}).exit_code == 2);
  CHECK(run_dumpdiag({"analyze"}).exit_code == 2);
  CHECK(exit_code("jetty-healthy", {"--format", "yaml"}) == 2);
  CHECK(exit_code("jetty-healthy", {"--fail-on", "slow"}) == 2);
  CHECK(json_of({"analyze", "--no-such-option", "x"})["error"]["code"] == "usage");
  CHECK(run_dumpdiag({"--help"}).exit_code == 0);
  CHECK(run_dumpdiag({"--version"}).out ==
        "dumpdiag " + json_of({"analyze", sample("wso2-no-input")})["tool_version"].get<std::string>() + "\n");
}

TEST_CASE("a missing path is an error, and a useless file beside a dump a warning", "[cli]") {
  const ScratchFolder folder;
  const std::string dump = sample("wso2-slow-insert/dump-1.txt");
  const Outcome missing = run_dumpdiag({"analyze", dump, "no-such-file"});
  CHECK(missing.exit_code == 3);
  CHECK(missing.out.empty());
  CHECK_THAT(missing.err, has("no-such-file"));

  const std::string useless = folder.write("other", GENERATE(as<std::string>{}, "", "Dear support,\n",
                                                             std::string("\x7f"
                                                                         "ELF\0\1\2\0\0",
                                                                         9)));
  const Outcome alone = run_dumpdiag({"analyze", useless});
  CHECK(alone.exit_code == 3);
  CHECK_THAT(alone.err, has(useless));
  const Outcome beside = run_dumpdiag({"analyze", useless, dump});
  CHECK(beside.exit_code == 0);
  CHECK_THAT(beside.err, has("warning") && has(useless));
  CHECK_THAT(beside.out, has("CONGESTED"));
}

TEST_CASE("a dump that is cut off is used, with a warning, and not called healthy", "[cli]") {
  const ScratchFolder folder;
  const std::string cut = folder.write("cut.txt", contents_of(sample("jetty-healthy/dump-1.txt")).substr(0, 9000));
  const json report = json_of({"analyze", cut});
  CHECK(report["verdict"]["status"] == "inconclusive");
  CHECK(report["processes"][0]["dumps"][0]["complete"] == false);
  CHECK(report["warnings"][0]["source"] == cut);
}

TEST_CASE("--max-expanded sets how much may come out of an archive", "[cli]") {
  const std::string archive = source_path("tests/lab/scenarios/seat-swap-deadlock/dumps.tar.xz");
  const Outcome refused = run_dumpdiag({"analyze", "--max-expanded", "1k", archive});
  CHECK(refused.exit_code == 3);
  CHECK_THAT(refused.err, has("--max-expanded"));
  CHECK(run_dumpdiag({"analyze", "--max-expanded", "10M", archive}).exit_code == 0);
  CHECK(run_dumpdiag({"analyze", "--max-expanded=-1", archive}).exit_code == 2);
}

TEST_CASE("standard input is read for -", "[cli]") {
  CHECK_THAT(run_dumpdiag({"analyze", "-"}, sample("jetty-deadlock/dump-1.txt")).out, has("DEADLOCKED"));
}

TEST_CASE("packs can be added, refused and disabled", "[cli]") {
  const ScratchFolder folder;
  const std::string good =
      folder.write("good.json", R"({"format": 1, "name": "ours", "values": {"port": {"default": 1}},
    "diagnoses": {"id": "ledger", "when": {"cause": "network"}, "advice": "Ask about port {port}."}})");
  const json verdict =
      json_of({"analyze", "--rules", good, "--set", "ours.port=7611", sample("pipeline-slow-stage")})["verdict"];
  CHECK(verdict["rule"] == "ours/ledger");
  CHECK(verdict["advice"][0] == "Ask about port 7611.");

  const std::string bad = folder.write("bad.json", R"({"format": 1, "name": "ours", "stagse": []})");
  CHECK(exit_code("jetty-healthy", {"--rules", bad}) == 2);
  CHECK_THAT(json_of({"analyze", "--rules", bad, "x"})["error"]["message"].get<std::string>(), has(bad + ":1: stagse"));
  CHECK(exit_code("jetty-healthy", {"--disable-pack", "no-such-pack"}) == 2);

  const json with = json_of({"analyze", sample("wso2-slow-insert")})["verdict"];
  const json without = json_of({"analyze", "--disable-pack", "wso2-databridge", sample("wso2-slow-insert")})["verdict"];
  CHECK(without["rule"] == "general/database-slow-or-stuck");
  CHECK(without["culprits"] == with["culprits"]);
  CHECK(without["signature"] == with["signature"]);
}

TEST_CASE("a hostile thread name stays text", "[cli]") {
  const ScratchFolder folder;
  std::string text = contents_of(sample("jetty-deadlock/dump-1.txt"));
  const std::string name = "order-dispatch-1";
  for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at))
    text.replace(at, name.size(),
                 "a\x07{who}\xe2\x80\xae"
                 "b");
  const std::string dump = folder.write("dump\x1b[2J\xff.txt", text);
  for (const std::string command : {"analyze", "parse"}) {
    const std::string out = run_dumpdiag({command, dump}).out;
    CHECK_THAT(out, has("a\\x07{who}\\u202eb") && has("dump\\x1b[2J"));
    CHECK(out.find_first_of("\x07\x1b\xff") == std::string::npos);
    CHECK(json_of({command, dump})["schema_version"] == 1);
  }
}

TEST_CASE("--verbose adds the culprits' stacks and every stage", "[cli]") {
  CHECK_THAT(run_dumpdiag({"analyze", "--verbose", sample("wso2-slow-insert")}).out,
             has("org.postgresql.core.PGStream.receiveChar") && has("4/0/1"));
  CHECK_THAT(run_dumpdiag({"analyze", sample("wso2-slow-insert")}).out, !has("PGStream"));
}

TEST_CASE("parse prints the model", "[cli]") {
  const json dump = json_of({"parse", sample("jetty-deadlock/dump-1.txt")})["dumps"][0];
  const auto thread = std::ranges::find(dump["threads"], "order-dispatch-1",
                                        [](const json& each) { return each["name"].get<std::string>(); });
  REQUIRE(thread != dump["threads"].end());
  CHECK((*thread)["state"] == "blocked");
  CHECK((*thread)["waits_for"]["class"] == "com.acme.warehouse.Inventory");
  CHECK((*thread)["frames"][0]["function"] == "com.acme.warehouse.Inventory.reserve");
  CHECK((*thread)["frames"][0]["line"] == 12);
  CHECK((*thread)["cpu_ms"].is_null());
}

TEST_CASE("a concern shows in every format, leaves the status alone, and can fail a script", "[cli]") {
  const ScratchFolder folder;
  for (const std::string second : {"10", "15", "20"}) {
    folder.write("dump-" + second, "2026-01-01 10:00:" + second + R"(
Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode):

"rotator" #9 prio=5 cpu=1.25ms tid=0x1 nid=0x2 runnable
   java.lang.Thread.State: RUNNABLE
	at java.io.FileOutputStream.writeBytes(Native Method)
	at shop.Archive.rotate(Archive.java:7)
	at java.util.TimerThread.run(Timer.java:516)

JNI global refs: 1
)");
  }
  for (const char* format : {"text", "markdown", "html", "json"})
    CHECK_THAT(run_dumpdiag({"analyze", "--format", format, folder.path()}).out, has("Nothing is known"));
  CHECK(run_dumpdiag({"analyze", "--fail-on", "congested", folder.path()}).exit_code == 0);
  CHECK(run_dumpdiag({"analyze", "--fail-on", "stuck", folder.path()}).exit_code == 1);
  CHECK(run_dumpdiag({"analyze", "--fail-on", "stuck", source_path("samples/wso2-no-input")}).exit_code == 0);
}
