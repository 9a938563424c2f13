#include <csignal>

#include "capture/site.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;
using namespace dumpdiag::test::site;

namespace {

/// The report on a command that hangs once it has made the file "hung". The limit grows until this machine gets there.
json report_on_hang(const Desk& desk, const std::string& command) {
  for (int seconds = 3; seconds < 200; seconds *= 2) {
    const Outcome outcome = desk.shell("rm -rf hung dumps; dumpdiag run --json -o dumps --interval 1s --timeout " +
                                       std::to_string(seconds) + " -- " + command + " >out");
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 124);
    if (desk.shell("for dump in dumps/*/dump-1.txt; do [ $dump -nt hung -a -e hung ] || exit 1; done").exit_code == 0)
      return json::parse(outcome.err.substr(outcome.err.find("\n{")));
  }
  throw std::runtime_error("it never hung");
}

}  // namespace

TEST_CASE("run passes on a command's streams and status", "[run]") {
  const Desk desk;
  const Outcome passing =
      desk.shell("echo in | dumpdiag run --timeout 1h -- sh -c 'cat; echo \"$@\" >&2' - '[a,b]' --json ''");
  CHECK(std::tuple(passing.exit_code, passing.out, passing.err) == std::tuple(0, "in\n", "[a,b] --json \n"));
  CHECK(desk.shell("dumpdiag run --timeout 1h -- sh -c 'exit 7'").exit_code == 7);
  CHECK(desk.shell("dumpdiag run --timeout 1h -- ./missing").exit_code == 127);
  CHECK(desk.shell("dumpdiag run --timeout 1h -- sh -c 'kill -USR1 $$'; exit $?").exit_code == 128 + SIGUSR1);
  CHECK(desk.shell("dumpdiag run -- true").exit_code == 2);
  CHECK(desk.shell("ls").out.find("dumpdiag-") == std::string::npos);
}

TEST_CASE("run passes on signals", "[run]") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGUSR2);
  Target job({dumpdiag_path(), "run", "--timeout", "1h", "--", "sh", "-c",
              "trap 'exit 9' " + std::to_string(signal) + "; echo ready; while :; do sleep 0.05; done"});
  job.signal(signal);
  CHECK(job.finish().exit_code == 9);
}

TEST_CASE("at the time-out run ends all that the command started, and nothing else", "[run][live]") {
  const Desk desk;
  desk.write("job", "(setsid sleep 601 & echo $! >daemon); trap '' TERM; sleep 602 & echo $! >stubborn; wait");
  const Outcome outcome = desk.shell(
      "bash -c 'sleep 600 >/dev/null 2>&1 & echo $! >bystander; exec dumpdiag run --timeout 2s --count 1 -- sh job'; "
      "echo $?\n"
      "for name in daemon stubborn bystander; do kill $(cat $name) 2>/dev/null && echo $name; done");
  CHECK(outcome.out == "124\nbystander\n");
  CHECK_THAT(outcome.err, has("(sleep)") && !has("(sh)") && has("the dumps are in dumpdiag-run-"));
}

TEST_CASE("run names a hung JUnit test in a forked JVM, and not its launchers", "[run][live]") {
  const auto [annotation, runner] = GENERATE(table<std::string, std::string>(
      {{"org.junit.Test", "org.junit.runner.JUnitCore"},
       {"org.junit.jupiter.api.Test", "org.junit.platform.console.ConsoleLauncher --select-class"}}));
  const Desk desk;
  desk.write("CartTest.java",
             "public class CartTest {\n  @" + annotation + R"( public void notifiesEveryone() throws Exception {
    new java.io.File("hung").createNewFile();
    Bell.awaitRing();
  }
}
class Bell {
  static void awaitRing() throws Exception { new java.util.concurrent.CountDownLatch(1).await(); }
}
class Build {
  public static void main(String[] words) throws Exception { new ProcessBuilder(words).inheritIO().start().waitFor(); }
})");
  desk.write("path",
             desk.shell("printf %s: /usr/share/java/{junit4,hamcrest,picocli,opentest4j*,junit-jupiter-{api,engine},"
                        "junit-platform-{commons,console,engine,launcher,reporting}}.jar")
                     .out +
                 ".");
  REQUIRE(desk.shell("javac -proc:none -cp $(cat path) CartTest.java").exit_code == 0);
  const json report = report_on_hang(desk, "sh -c 'java Build java -cp $(cat path) " + runner + " CartTest; true'");
  const json& verdict = report["verdict"];
  CHECK(verdict["cause"] == "missing-signal");
  CHECK(verdict["where"]["function"] == "Bell.awaitRing");
  CHECK_THAT(verdict["summary"].get<std::string>(), has("CartTest.notifiesEveryone (CartTest.java:4)"));
  CHECK(report["processes"].size() == 2);
}

TEST_CASE("run names the line at which a C++ test hangs under CTest", "[run][live]") {
  const Desk desk;
  desk.write("CTestTestfile.cmake", "add_test(cart ./cart_test)\n");
  desk.write("cart_test.cc", R"(#include <fstream>
#include <mutex>
#include <sys/prctl.h>
std::mutex cart;
void add_item() { std::lock_guard lock(cart); }
void test_refill() { std::lock_guard lock(cart); std::ofstream("hung").flush(); add_item(); }
int main() { prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); test_refill(); }
)");
  REQUIRE(desk.shell("g++ -std=c++20 -g -pthread -o cart_test cart_test.cc").exit_code == 0);
  const json verdict = report_on_hang(desk, "ctest")["verdict"];
  CHECK(verdict["status"] == "deadlocked");
  CHECK(verdict["where"]["function"] == "add_item");
  CHECK(verdict["where"]["line"] == 5);
}
