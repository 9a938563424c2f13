#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "dumpdiag/input/line_reader.hpp"
#include "parse/limits.hpp"
#include "parse/shapes.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using namespace dumpdiag::test::shapes;

namespace {

std::string repeat(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string latin1(std::string text) { return text.replace(text.find("é"), 2, "\xE9"); }

std::string utf16(bool big_endian) {
  std::string result;
  for (const char c : latin1(kDump)) result += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return result;
}

}  // namespace

TEST_CASE("encodings and line ends make no difference", "[parse][shapes]") {
  check_same("\xEF\xBB\xBF" + kDump);
  check_same(latin1(kDump));
  check_same("\xFF\xFE" + utf16(false));
  check_same("\xFE\xFF" + utf16(true));
  check_same(utf16(false));
  check_same(utf16(true) + "x");
  for (const char* end : {"\r\n", "\r", "\r\r\n", "\n\n", "  \n"}) check_same(replace(kDump, "\n", end));
  check_same(kDump.substr(0, kDump.size() - 1));
  check_same(std::string(10'000, '\0') + kDump);
}

TEST_CASE("the encoding is judged where the first odd byte is, even far into a log", "[parse][shapes]") {
  const std::string prose = "It is the same as the other one, and that’s the one that is in the way of the others.\n";
  check_same(prose + kDump);
  check_same(repeat(kLog, 2000) + kDump);
  check_same(repeat(kLog, 2000) + latin1(kDump));
}

TEST_CASE("lost or odd spacing makes no difference", "[parse][shapes]") {
  check_same(replace(kDump, "^[ \t]+", ""));
  check_same(replace(kDump, "\n\n", "\n"));
  check_same(replace(kDump, "\t", "#011"));
  check_same(replace(kDump, "[ \t]", "\u00A0"));
  check_same(latin1(kDump).replace(latin1(kDump).find('\t'), 1, "\xA0\xA0"));
  check_same(replace(kDump, R"(=(\d+)\.)", R"(=\1,)"));
}

TEST_CASE("a prefix on every line is found from the lines", "[parse][shapes]") {
  const char* prefix =
      GENERATE("> > ", "2026-03-02T10:15:00.{}Z stdout F ", "INFO   | jvm 1    | 2026/03/02 10:15:{:02} | ",
               "Mar  2 10:15:{:02} app01 java[4312]: ", "{:6}\t", "[pod/shop-7d9f/app] ", "\x1B[36mshop_1  |\x1B[0m ",
               "10:15:{:02},120 INFO [stdout] (default task-1) ");
  check_same(
      each_line([&](const std::string& line, int number) { return fmt::format(fmt::runtime(prefix), number) + line; }));
}

TEST_CASE("a prefix may be on the first line only, or change on the way", "[parse][shapes]") {
  const std::string body = kDump.substr(kDump.find("Full"));
  CHECK(Parsed("10:15 WARN watchdog - " + body).everything() == Parsed(body).everything());
  check_same(
      each_line([](const std::string& line, int number) { return (number < 11 ? "Mar 31: " : "Apr 1: ") + line; }));
}

TEST_CASE("lines from another stream do not join a stack", "[parse][shapes]") {
  check_same(each_line([](const std::string& line, int number) {
    return "app | " + line + (number == 7 ? "\ndb  | \tat org.db.Other.run(Other.java:1)" : "");
  }));
  check_same(replace(kDump, "(.*Shop.java.*\n)", "\\110:15:00 INFO order placed\n"));
  check_same(replace(kDump, "(.*Thread.java.*\n)", "\\1" + kLog));
}

TEST_CASE("lines are taken out of JSON log records", "[parse][shapes]") {
  using nlohmann::json;
  check_same(
      each_line([](const std::string& line, int) { return json{{"log", line + '\n'}, {"stream", "stdout"}}.dump(); }));
  check_same(each_line([](const std::string& line, int) {
    return "10:15:00 stdout F " + json{{"jsonPayload", {{"message", line}}}, {"level", "INFO"}}.dump();
  }));
  check_same(each_line([](const std::string& line, int) { return json{{"log", json{{"msg", line}}.dump()}}.dump(); }));
  check_same(json{{"at", "10:15"}, {"output", kDump}}.dump() + '\n');
}

TEST_CASE("what terminals, mail, trackers and web pages do is undone", "[parse][shapes]") {
  check_same(replace(kDump, "(BLOCKED|Shop|\"main\")", "\x1B[01;31m\x1B[K\\1\x1B[m"));
  check_same("It hangs, see \"below\"\n```\n" + kDump + "```\nThanks\n");
  check_same(replace(kDump, "\"(.*)\"", "\u201C\\1\u201D"));
  for (const char* bullet : {"\u2022 ", "* ", ""}) check_same(replace(kDump, "\t- ", bullet));
  check_same(replace(kDump, "<init>", ""));
  check_same(replace(kDump, "([^\n]{1,72})( +|\n)", "\\1\n"));

  const std::string escaped = replace(replace(replace(kDump, "&", "&amp;"), "<", "&lt;"), ">", "&#62;");
  check_same("<html><body><pre class=\"dump\">" + replace(escaped, "\"", "&quot;") + "</pre></body></html>");
  check_same("<p>" + replace(replace(escaped, "\n", "<br/>"), "\t", "&nbsp;&nbsp;") + "</p>");
}

TEST_CASE("dumps are found far into a log, with their true line numbers", "[parse][shapes]") {
  const std::size_t entries = GENERATE(1, 1090, 5000);
  const std::string log = repeat(kLog, entries);
  const Parsed parsed(log + kDump + log + kDump + log);
  CHECK(parsed.everything() == repeat(Parsed(kDump).everything(), 2));
  CHECK(parsed.dumps().at(0).line == 3 * entries + 3);
  CHECK(parsed.dumps().at(1).threads.at(0).line == 6 * entries + 18 + 5);
}

TEST_CASE("a huge line is skipped", "[parse][shapes]") {
  const std::string huge = std::string(2 * input::LineReader::kMaxLineBytes + 5, 'x') + '\n';
  const std::size_t entries = GENERATE(0, 200);
  const Parsed parsed(repeat(kLog, entries) + huge + kDump);
  CHECK(parsed.everything() == Parsed(kDump).everything());
  CHECK(parsed.dump().line == 3 * entries + 4);
}

TEST_CASE("a dump cut at any byte is never called whole", "[parse][shapes]") {
  for (std::size_t size = kDump.find("tid="); size < kDump.find("JNI"); ++size) {
    CHECK(Parsed(kDump.substr(0, size)).dump().complete == false);
  }
}

TEST_CASE("input past a limit is refused with the limit's name", "[parse][limits]") {
  CHECK_THAT(refusal_of_text("\"t\" #1 prio=5\n" + repeat("at a.b()\n", parse::kMaxFramesPerStack + 1)),
             has("limit: ") && has("over 1000000 frames"));
  CHECK_THAT(refusal_of_text(repeat("\"t\" #1 prio=5\n", parse::kMaxDumpsPerRun + 1)), has("over 100000 dumps"));
  CHECK_THAT(refusal_of_text("{\"threads\":" + std::string(100'000, '[')), has("limit: ") && has("JSON nests over 64"));
}
