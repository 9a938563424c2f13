#include <algorithm>
#include <sstream>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "report/renamed.hpp"
#include "report/text/page.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

std::string text_of(const describe::Report& report, const report::TextOptions& options) {
  std::ostringstream out;
  report::write_text(out, report, options);
  return out.str();
}

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) widest = std::max(widest, report::width_of(line));
  return widest;
}

void check_fits_a_screen(const std::string& text) {
  INFO(text);
  CHECK(std::ranges::count(text, '\n') <= 24);
  CHECK(widest_line(text) <= 80);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

/// What the program prints on a real terminal of this width. script(1) gives it one.
std::string on_terminal(int columns, const std::string& variables, const std::string& options = "") {
  const std::string command = "stty cols " + std::to_string(columns) + "; env -u COLUMNS -u NO_COLOR TERM=xterm " +
                              variables + R"( "$PROGRAM" analyze "$DUMPS" )" + options;
  const Outcome outcome =
      run({"env", "SHELL=/bin/sh", "PROGRAM=" + dumpdiag_path(), "DUMPS=" + source_path("samples/wso2-slow-insert"),
           "script", "--quiet", "--return", "--command", command, "/dev/null"});
  REQUIRE(outcome.exit_code == 0);
  std::string out = outcome.out;
  std::erase(out, '\r');
  return out;
}

}  // namespace

TEST_CASE("every recording's answer fits a screen, and a problem's says who acts, about a restart, and what to avoid",
          "[terminal]") {
  const std::string folder = GENERATE(from_range(recorded_cases()));
  INFO(folder);
  const describe::Report report = describe::report_on(read_case(folder), built_in_rules());
  const std::string text = text_of(report, {.width = 80});
  check_fits_a_screen(text);
  CHECK_THAT(text, has("\nAdvice ") && has("\nRestart "));
  if (report.verdict.status >= describe::Status::Congested) CHECK_THAT(text, has("\nWho acts ") && has("\nAvoid "));
  for (const std::size_t width : {40, 60, 100}) CHECK(widest_line(text_of(report, {.width = width})) <= width);
}

TEST_CASE("long and wide names neither overflow the screen nor hide the answer", "[terminal]") {
  const std::string name = GENERATE(repeated("x", 150), repeated("a long name ", 13), repeated("注文処理", 40),
                                    repeated("e\u0301", 150), repeated("\x1b[2J", 40), repeated("0123456789", 1000));
  const Incident convoy({Threads(name + "holder", 1, kQuery + "shop.Stock.load shop.Stock.get" + kThread).holding("A"),
                         Threads(name + "web-#", 20, "shop.Stock.get" + kRequest).blocked_on("A")});
  const Incident cycle({Threads(name + "a", 1, "shop.A.f" + kThread).holding("A").blocked_on("B"),
                        Threads(name + "b", 1, "shop.B.f" + kThread).holding("B").blocked_on("C"),
                        Threads(name + "c", 1, "shop.C.f" + kThread).holding("C").blocked_on("A")});
  const std::string text = text_of(convoy.report(), {.width = 80});
  check_fits_a_screen(text);
  CHECK_THAT(text, has(": waiting on the database") && has("holder") && has("Stock.load") && has("\nAvoid "));
  check_fits_a_screen(text_of(cycle.report(), {.width = 80}));
  CHECK(widest_line(text_of(cycle.report(), {.width = 40})) <= 40);
}

TEST_CASE("what does not fit is announced, and --verbose has it", "[terminal]") {
  Snapshot threads{Threads("holder", 1, kQuery + "shop.Stock.load shop.Stock.get" + kThread).holding("A")};
  for (char letter = 'a'; letter <= 'z'; ++letter)
    threads.push_back(Threads(std::string(1, letter) + "-pool-#", letter == 'm' ? 9 : 2, "shop.Stock.get" + kRequest)
                          .blocked_on("A"));
  const describe::Report report = Incident(threads).report();
  const std::string brief = text_of(report, {.width = 80});
  check_fits_a_screen(brief);
  CHECK_THAT(brief, has(" groups)") && has("More with --verbose: chain") && has("m-pool-*") && has("> holder"));
  const std::string whole = text_of(report, {.verbose = true, .width = 80});
  for (char letter = 'a'; letter <= 'z'; ++letter) CHECK_THAT(whole, has("    " + std::string(1, letter) + "-pool-*"));
  CHECK_THAT(whole, !has("--verbose") && has("Signature 1-"));
}

TEST_CASE("widths are in columns", "[terminal]") {
  CHECK(report::width_of("注文") == 4);
  CHECK(report::width_of("e\u0301") == 1);
  CHECK(report::fitted("注文処理スレッド", 10) == "注文...ド ");
  CHECK(report::fitted("abcdefghijkl", 9) == "abc...jkl");
}

TEST_CASE("on a terminal the report takes its width", "[terminal]") {
  for (const int columns : {50, 80})
    CHECK(widest_line(on_terminal(columns, "NO_COLOR=1")) == static_cast<std::size_t>(columns));
  CHECK(widest_line(on_terminal(200, "NO_COLOR=1")) == 100);
  CHECK(widest_line(on_terminal(80, "NO_COLOR=1 COLUMNS=120")) == 120);
  CHECK(widest_line(on_terminal(80, "NO_COLOR=1 COLUMNS=wide")) == 80);
}

TEST_CASE("colour follows the terminal, --color and NO_COLOR", "[terminal]") {
  const auto coloured = has("\x1b[1;31mCONGESTED");
  CHECK_THAT(on_terminal(80, ""), coloured);
  CHECK_THAT(on_terminal(80, "NO_COLOR="), coloured);
  CHECK_THAT(on_terminal(80, "NO_COLOR=1", "--color always"), coloured);
  CHECK_THAT(on_terminal(80, "", "--color always | cat"), coloured);
  CHECK_THAT(on_terminal(80, "NO_COLOR=1"), has("CONGESTED") && !has("\x1b"));
  CHECK_THAT(on_terminal(80, "TERM=dumb"), has("CONGESTED") && !has("\x1b"));
  CHECK_THAT(on_terminal(80, "", "--color never"), has("CONGESTED") && !has("\x1b"));
  CHECK_THAT(on_terminal(80, "", "| cat"), has("CONGESTED") && !has("\x1b"));
  CHECK_THAT(on_terminal(80, "", "--color always --format markdown"), has("Congested") && !has("\x1b"));
}

TEST_CASE("quiet processes take a few lines, after those with a problem", "[terminal]") {
  const std::string out =
      run_dumpdiag({"analyze", source_path("samples/jetty-healthy"), source_path("samples/jetty-deadlock")}).out;
  REQUIRE(out.find("HEALTHY") != std::string::npos);
  CHECK(out.find("DEADLOCKED") < out.find("HEALTHY"));
  CHECK_THAT(out.substr(out.find("HEALTHY")), !has("Advice"));
}
