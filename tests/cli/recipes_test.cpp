#include "triage/desk.hpp"

// Runs the recipes of docs/scripts.md as they stand there.
using namespace dumpdiag::test;

namespace {

Words recipes(const std::string& heading) { return blocks_under("docs/scripts.md", heading); }

}  // namespace

TEST_CASE("the jq recipes", "[recipes]") {
  const Words queries = recipes("Query verdicts with jq");
  REQUIRE(queries.size() == 4);
  const Desk desk;
  desk.add_usual();
  const auto on = [&](const std::string& ticket, const std::string& query) {
    return desk.shell("ln -sfn tickets/" + ticket + " ticket\n" + query).out;
  };
  CHECK_THAT(on("103", queries[0]), has("deadlocked lock-cycle\n") && has("\n  price-refresh-1\n"));
  CHECK(on("102", queries[0]) == "healthy -\n");
  CHECK(on("101", queries[1]) == "page the on-call engineer\n");
  CHECK(on("102", queries[1]).empty());
  CHECK(on("104", queries[1]).empty());
  const std::string where = "\torg.wso2.siddhi.extension.eventtable.rdbms.DBHandler.addEvent\n";
  CHECK(desk.shell(queries[2]).out == "tickets/101" + where + "tickets/105" + where);

  const std::string known = desk.shell(queries[3]).out;
  CHECK(objections("known.schema.json", {known}).empty());
  desk.write("known.json", known);
  CHECK(desk.shell("dumpdiag triage --known known.json tickets/* | grep -c '.Known:'").out == "2\n");
}

TEST_CASE("the nightly recipe examines only what is new, and keeps the rest", "[recipes]") {
  const Desk desk;
  desk.add_usual();
  desk.write("known.json", blocks_under("docs/triage.md", "Known problems").front());
  const std::string nightly = recipes("Triage every night").front();
  const Outcome first = desk.shell(nightly);
  CHECK(first.exit_code == 1);
  CHECK_THAT(first.out, has("6 tickets: 1 deadlocked") && has("bugs.example/512"));

  const Outcome quiet = desk.shell(nightly);
  CHECK(quiet.exit_code == 0);
  CHECK(quiet.out.empty());

  // A run's file is named by the second.
  const Outcome next = desk.shell("sleep 1; rm tickets/104; cp -RLp tickets/102 tickets/104\n" + nightly);
  CHECK(next.exit_code == 0);
  CHECK_THAT(next.out, has("1 ticket: 1 healthy"));
  CHECK(contents_of(desk.file("all-tickets.csv")) ==
        desk.shell("dumpdiag triage --known known.json --format csv tickets/*").out);
}

TEST_CASE("a backlog split with GNU parallel gives the summary of one run", "[recipes]") {
  const Words steps = recipes("Split a backlog over machines");
  const Desk desk;
  desk.add_usual();
  // More than two portions. This machine is the only one, so nothing leaves it.
  for (int i = 0; i < 400; ++i) desk.add("old " + std::to_string(i), i % 2 == 0 ? "jetty-deadlock" : "wso2-no-input");
  desk.write("machines", ":\n");
  const Outcome split = desk.shell(steps.at(0));
  CHECK_THAT(split.out, has("406 tickets: 201 deadlocked, 2 congested, 1 error"));
  CHECK((split.out == desk.shell(R"(dumpdiag triage "$PWD"/tickets/*)").out));

  desk.shell("cat tickets/103/* >tickets/104\n" + steps.at(1));
  CHECK_THAT(desk.shell("dumpdiag triage --merge backlog.jsonl").out,
             has("406 tickets: 202 deadlocked, 2 congested, 1 h"));
}
