#include <sys/stat.h>

#include <algorithm>

#include "diagnose/corpus.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

const Words kJsonl{"--format", "jsonl"};

Words tickets_in(const std::vector<json>& lines) {
  Words names;
  for (const json& line : lines) names.push_back(line["ticket"]);
  return names;
}

/// A ticket of two processes, whose verdict is the deadlock.
std::string add_cluster(const Desk& desk) {
  std::filesystem::create_directories(desk.file("tickets/cluster"));
  desk.add("cluster/a", "jetty-deadlock");
  desk.add("cluster/b", "wso2-no-input");
  return desk.file("tickets/cluster");
}

}  // namespace

TEST_CASE("each ticket gets what analyze gives it, in the order given", "[triage]") {
  const Desk desk;
  Words tickets = desk.add_usual();
  tickets.insert(tickets.end(), {add_cluster(desk), desk.file("missing"), desk.write("empty", ""),
                                 desk.write("cut.gz", "\x1f\x8b\x08"),
                                 source_path("tests/lab/native/scenarios/fleetd-three-locks/dumps.tar.xz")});
  const Outcome outcome = triage(kJsonl, tickets);
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.err, has("4 of 11 tickets could not be read"));
  const auto lines = json_lines(outcome.out);
  REQUIRE(tickets_in(lines) == tickets);
  for (const json& line : lines) {
    const json alone = json::parse(run_dumpdiag({"analyze", "--json", line["ticket"]}).out);
    CHECK(line.value("verdict", json()) == alone.value("verdict", json()));
    CHECK(line.value("error", json()) == alone.value("error", json()));
    CHECK(line["warnings"] == alone.value("warnings", json::array()));
  }
  CHECK(lines[6]["dump_count"] == 6);
  CHECK(lines[6]["also"].size() == 1);
  CHECK(lines[6]["also"][0]["status"] == "idle");
}

TEST_CASE("the output is the same for any number of jobs", "[triage]") {
  const std::string format = GENERATE("text", "jsonl", "json", "csv");
  const Outcome alone = triage({"--verbose", "--format", format, "--jobs", "1"}, recorded_cases());
  const Outcome many = triage({"--verbose", "--format", format, "--jobs", "7"}, recorded_cases());
  CHECK(lines_of(alone.out).size() >= recorded_cases().size());
  CHECK((alone.out == many.out));
  CHECK((alone.err == many.err));
}

TEST_CASE("the table is most serious first, and then has the problems that recur", "[triage]") {
  const Desk desk;
  desk.add_usual();
  desk.add("99", "wso2-slow-insert");
  const Words lines = lines_of(desk.shell("cd tickets; dumpdiag triage * 103 | tr -s ' '").out);
  const Words starts{"TICKET STATUS CAUSE STAGE CONFIDENCE SUMMARY",
                     "103 deadlocked lock-cycle ",
                     "103 deadlocked lock-cycle ",
                     "99 congested database Stream dispatcher high The ",
                     "101 congested",
                     "105 congested",
                     "104 error no-dump - - no thread dump found in 104",
                     "102 healthy - - high",
                     "106 idle no-input",
                     "",
                     "Recurring problems",
                     "",
                     "1-",
                     " Tickets 99, 101, 105",
                     "",
                     "8 tickets: 2 deadlocked, 3 congested, 1 error, 1 healthy, 1 idle"};
  REQUIRE(lines.size() == starts.size());
  for (std::size_t i = 0; i < lines.size(); ++i) CHECK(lines[i].substr(0, starts[i].size()) == starts[i]);
  CHECK_THAT(lines[12], has("3 tickets congested database in DBHandler.addEvent"));
  CHECK_THAT(desk.shell("dumpdiag triage -v tickets/*").out, has("Problems seen once"));
}

TEST_CASE("long lists are cut without --verbose", "[triage]") {
  Words tickets = recorded_cases();
  tickets.resize(12);
  CHECK(lines_of(triage({}, tickets).err).size() == 11);
  CHECK(lines_of(triage({"--verbose"}, tickets).err).size() >= 12);

  const Desk desk;
  for (int i = 0; i < 12; ++i) tickets[i] = desk.add(std::to_string(i), "jetty-deadlock");
  CHECK_THAT(triage({}, tickets).out, has("--verbose"));
  CHECK_THAT(triage({"--verbose"}, tickets).out, !has("--verbose"));
}

TEST_CASE("triage's JSON fits its schemas, and broken JSON does not", "[triage]") {
  const Desk desk;
  Words tickets = desk.add_usual();
  tickets.push_back(add_cluster(desk));
  const std::string known = desk.write("known.json", blocks_under("docs/triage.md", "Known problems").front());
  const Words lines = lines_of(triage({"--known", known, "--format", "jsonl"}, tickets).out);
  CHECK(objections("triage-line.schema.json", lines).empty());
  json line = json::parse(lines.front());
  line["verdict"]["status"] = "fine";
  CHECK_FALSE(objections("triage-line.schema.json", {line.dump()}).empty());

  const std::string whole = triage({"--known", known, "--json"}, tickets).out;
  CHECK(objections("triage.schema.json", {whole, triage({"--json", "missing"}).out}).empty());
  json document = json::parse(whole);
  CHECK(document["counts"] == json::parse(R"({"deadlocked": 2, "congested": 2, "inconclusive": 0, "error": 1,
                                              "healthy": 1, "idle": 1})"));
  CHECK(document["problems"][1]["tickets"] == Words{tickets[0], tickets[4]});
  CHECK(document["problems"][1]["known"]["link"] == "https://bugs.example/512");
  CHECK(document["tickets"][0] == json::parse(lines[2]));
  document["tickets"][0].erase("verdict");
  CHECK_FALSE(objections("triage.schema.json", {document.dump()}).empty());
}

TEST_CASE("triage's exit codes", "[triage]") {
  const Desk desk;
  const Words tickets = desk.add_usual();
  const Words quiet{tickets[1], tickets[3], tickets[5]};
  CHECK(triage({"--fail-on", "deadlocked"}, tickets).exit_code == 1);
  CHECK(triage({"--fail-on", "congested"}, {tickets[2]}).exit_code == 1);
  CHECK(triage({"--fail-on", "congested,inconclusive"}, quiet).exit_code == 0);
  CHECK(triage({"--fail-on", "congested,error", "--min-confidence", "high"}, quiet).exit_code == 1);
  CHECK(triage({"--fail-on", "error"}, {tickets[0]}).exit_code == 0);
  CHECK(triage({"--fail-on", "idle"}, {add_cluster(desk)}).exit_code == 1);
  const std::string one_dump = tickets[0] + "/dump-1.txt";
  CHECK(triage({"--fail-on", "congested", one_dump}).exit_code == 1);
  CHECK(triage({"--fail-on", "congested", "--min-confidence", "high", one_dump}).exit_code == 0);

  for (const Words& wrong : {Words{},
                             {"--jobs", "0", "x"},
                             {"-", "-"},
                             {"--from", "-", "-"},
                             {"--merge"},
                             {"--disable-pack", "no-such-pack", "x"},
                             {"--merge", "--set", "a.b=1", "x"}})
    CHECK(triage(wrong).exit_code == 2);
  CHECK(json_lines(triage(kJsonl).out).at(0)["error"]["code"] == "usage");
}

TEST_CASE("if no ticket can be read, the report still has each one's reason", "[triage]") {
  const Desk desk;
  REQUIRE(mkfifo(desk.file("pipe").c_str(), 0600) == 0);
  const Words tickets{desk.file("missing"), desk.file("pipe"), desk.path()};
  const Outcome streamed = triage({"--format", "jsonl", "--fail-on", "error"}, tickets);
  CHECK(streamed.exit_code == 3);
  CHECK_THAT(streamed.err, has("no ticket could be read") && has("missing: No such file"));
  CHECK(tickets_in(json_lines(streamed.out)) == tickets);
  const json whole = json::parse(triage({"--json"}, tickets).out);
  CHECK(whole["error"]["code"] == "no-ticket");
  CHECK(whole["counts"]["error"] == 3);
}

TEST_CASE("limits and rule options hold for each ticket", "[triage]") {
  const Desk desk;
  desk.add_usual();
  const Outcome outcome = desk.shell(
      "cat tickets/103/* | gzip >small.gz; (cat tickets/103/*; yes | head -c 3000000) | gzip >big.gz;"
      "dumpdiag triage --format jsonl --max-expanded 2MB --disable-pack wso2-databridge big.gz small.gz tickets/101 "
      "<(cat tickets/103/*)");
  const auto lines = json_lines(outcome.out);
  REQUIRE(lines.size() == 4);
  CHECK(lines[0]["error"]["code"] == "limit");
  CHECK(lines[1]["verdict"]["status"] == "deadlocked");
  CHECK_THAT(lines[2]["verdict"]["rule"].get<std::string>(), has("general/"));
  CHECK(lines[3]["verdict"]["status"] == "deadlocked");
}

TEST_CASE("a list of tickets is read however it was saved", "[triage]") {
  const Desk desk;
  const Words tickets{desk.add("#1 caf\xc3\xa9", "jetty-deadlock"), desk.add("2 ", "jetty-healthy"),
                      desk.add("3", "wso2-no-input")};
  const std::string expected = triage(kJsonl, tickets).out;
  const std::string list =
      desk.write("list", "\xEF\xBB\xBF" + tickets[0] + "\r\n\r\n \t\r\n" + tickets[1] + "\r\n  " + tickets[2] + " ");
  CHECK(triage({"--from", list}, kJsonl).out == expected);
  CHECK(triage({"--from", "-"}, kJsonl, list).out == expected);
  CHECK(desk.shell("iconv -f UTF-8 -t UTF-16LE list | dumpdiag triage --from - --format jsonl").out == expected);
  CHECK(json_lines(triage({"--from", list, tickets[2]}, kJsonl).out).size() == 4);
}

TEST_CASE("a list that cannot be used is explained", "[triage]") {
  const Desk desk;
  const auto complaint = [](const std::string& list) {
    const Outcome outcome = triage({"--from", list});
    CHECK(outcome.exit_code == 3);
    return outcome.err;
  };
  CHECK_THAT(complaint(desk.file("none")), has("none: No such file"));
  CHECK_THAT(complaint(desk.write("blank", "\n\n")), has("is empty"));
  CHECK_THAT(complaint(desk.path()), has("is a folder"));
  CHECK_THAT(complaint(desk.write("long", "a\n" + std::string(5000, 'b'))), has("long:2: this line has more than"));
  CHECK_THAT(complaint(desk.write("print0", std::string(200, 'a') + '\0' + "b")), has("to a line"));
}

TEST_CASE("CSV is quoted as in RFC 4180, and has no formula", "[triage]") {
  const Desk desk;
  const auto [name, field] = GENERATE(table<std::string, std::string>({
      {"plain-1", "plain-1"},
      {"a,b \"c\"", R"("a,b ""c""")"},
      {"=1+1", "'=1+1"},
      {"+1", "'+1"},
      {"-1", "'-1"},
      {"@SUM(A1)", "'@SUM(A1)"},
      {"  =1", "'  =1"},
      {"\uff1d"
       "1",
       "'\uff1d"
       "1"},
      {"a;=1;b", "\"a;'=1;b\""},
      {"\t=1\r\n=2", R"(\x09=1\x0d\x0a=2)"},
      {"caf\xe9", "caf\uFFFD"},
  }));
  desk.add(name, "jetty-healthy");
  const Words lines = lines_of(desk.shell("cd tickets; dumpdiag triage --format csv -- *").out);
  REQUIRE(lines.size() == 2);
  CHECK(lines[0] ==
        "ticket,status,cause,stage,confidence,summary,signature,signature_count,function,dump_count,known_note,"
        "known_link,also,concerns\r");
  CHECK(lines[1].starts_with(field + ",healthy,,,high,"));
  CHECK(lines[1].ends_with(",,,,4,,,,\r"));
}

TEST_CASE("text from a dump or a name stays text in triage", "[triage]") {
  const Desk desk;
  desk.add("1", "jetty-deadlock");
  REQUIRE(desk.shell(R"(sed 's/order-dispatch-1/=cmd\x07/' tickets/1/* >$'tickets/\e[2J')").exit_code == 0);
  const std::string csv = desk.shell("dumpdiag triage --format csv tickets/*").out;
  CHECK_THAT(csv, has(",'=cmd\\x07,") && has(",2,com.acme."));
  for (const std::string& out : {csv, desk.shell("dumpdiag triage tickets/*").out}) {
    CHECK_THAT(out, has("tickets/\\x1b[2J"));
    CHECK(out.find_first_of("\x07\x1b") == std::string::npos);
  }
}

TEST_CASE("triage -o writes a whole report, and never over its input", "[triage]") {
  const Desk desk;
  const Words tickets = desk.add_usual();
  const std::string format = GENERATE("text", "jsonl");
  const Outcome written = triage({"--format", format, "-o", desk.write("report", "old")}, tickets);
  CHECK(written.out.empty());
  CHECK(contents_of(desk.file("report")) == triage({"--format", format}, tickets).out);

  const std::string inner = desk.write("folder/dump.txt", "kept");
  const std::string list = desk.write("list", desk.file("folder"));
  const std::string known = desk.write("known", R"({"format": 1})");
  for (const std::string& input : {inner, list, known, tickets[3]}) {
    const std::string before = contents_of(input);
    CHECK(triage({"--format", format, "--from", list, "--known", known, "-o", input}, tickets).exit_code == 2);
    CHECK(contents_of(input) == before);
  }
  CHECK(triage({"--merge", desk.file("report"), "-o", desk.file("report")}).exit_code == 2);
  for (const std::string& target : {desk.file("no/folder"), desk.path(), std::string("/dev/full")}) {
    const Outcome outcome = triage({"--format", format, "-o", target}, tickets);
    CHECK(outcome.exit_code == 3);
    CHECK_THAT(outcome.err, has(target + ": cannot write the report"));
  }
}
