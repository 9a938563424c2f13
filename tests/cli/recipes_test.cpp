#include "triage/desk.hpp"

// Runs the recipes of docs/scripts.md as they stand there.
using namespace dumpdiag::test;

namespace {

Words recipes(const std::string& heading) { return blocks_under("docs/scripts.md", heading); }

/// With "deadlock", two threads take two locks in opposite orders. Either way it writes "hung" and never ends.
constexpr std::string_view kHungTest = R"(
import java.util.concurrent.Phaser;

public class HungTest {
    static void transfer(Object from, Object to, Phaser both) {
        synchronized (from) {
            both.arriveAndAwaitAdvance();
            synchronized (to) {
                System.out.println("transferred");
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("deadlock")) {
            Object left = new Object();
            Object right = new Object();
            Phaser both = new Phaser(2);
            Thread one = new Thread(() -> transfer(left, right, both), "left-to-right");
            Thread other = new Thread(() -> transfer(right, left, both), "right-to-left");
            one.start();
            other.start();
            while (one.getState() != Thread.State.BLOCKED || other.getState() != Thread.State.BLOCKED) {
                Thread.sleep(10);
            }
        }
        new java.io.File("hung").createNewFile();
        Thread.sleep(600_000);
    }
}
)";

}  // namespace

TEST_CASE("the CI recipe tells a deadlocked JVM from one that is only slow, and ends it", "[recipes][live]") {
  const auto [fault, exit_code] = GENERATE(table<std::string, int>({{"deadlock", 1}, {"slow", 124}}));
  const Desk desk;
  desk.write("watch-tests", recipes("Fail a CI job on a deadlocked test").front());
  desk.write("HungTest.java", kHungTest);
  // The limit passes when the JVM has hung, however long this machine takes to get there.
  desk.write("bin/sleep", "#!/bin/sh\nfor n in $(seq 1200); do /bin/sleep 0.1; [ -e hung ] && break; done\n");
  // Like a build tool, the command has the JVM as a child. The pipe stays open for as long as either lives.
  const Outcome outcome = desk.shell(
      "chmod +x watch-tests bin/sleep; set -o pipefail; ./watch-tests 1 sh -c 'java "
      "HungTest.java " +
      fault + "; true' | timeout 300 cat; echo ${PIPESTATUS[*]}");
  INFO(outcome.out << outcome.err);
  CHECK(lines_of(outcome.out).back() == std::to_string(exit_code) + " 0");
  CHECK((outcome.out.find("DEADLOCKED") != std::string::npos) == (fault == "deadlock"));
  CHECK(lines_of(desk.shell("grep -l 'HungTest.main' hung-tests-*/*").out).size() == 3);
}

TEST_CASE("the CI recipe passes on the exit code of tests that end", "[recipes]") {
  const Desk desk;
  desk.write("watch-tests", recipes("Fail a CI job on a deadlocked test").front());
  CHECK(desk.shell("bash watch-tests 600 true").exit_code == 0);
  CHECK(desk.shell("bash watch-tests 600 sh -c 'exit 7'").exit_code == 7);
}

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
