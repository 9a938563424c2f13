#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/scratch_folder.hpp"
#include "parse/shapes.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using namespace dumpdiag::test::shapes;

namespace {

struct Logged {
  std::string time;
  std::string text;
};

/// As a log system keeps them: without blank lines, and several to a millisecond.
std::vector<Logged> logged(const std::string& text) {
  std::vector<Logged> records;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) records.push_back({fmt::format("2026-03-02T10:15:00.{:03}Z", records.size() / 5), line});
  }
  return records;
}

using Export = std::function<std::string(const std::vector<Logged>&)>;

Export line_by_line(const std::function<std::string(const Logged&)>& write, const std::string& heading = "") {
  return [=](const std::vector<Logged>& records) {
    std::string text = heading;
    for (const Logged& record : records) text += write(record) + '\n';
    return text;
  };
}

std::string cell(const std::string& text) { return '"' + replace(text, "\"", "\"\"") + '"'; }

std::vector<Export> exports() {
  using nlohmann::json;
  const auto document = [](const std::function<json(const Logged&)>& write, const char* key, int indent) -> Export {
    return [=](const std::vector<Logged>& records) {
      json all = json::array();
      for (const Logged& record : records) all.push_back(write(record));
      return json{{"status", "ok"}, {key, all}}.dump(indent);
    };
  };
  const auto event = [](const Logged& each) { return json{{"timestamp", each.time}, {"message", each.text}}; };
  return {
      line_by_line([](const Logged& each) { return each.time + ',' + cell(each.text) + '\r'; },
                   "\uFEFF@timestamp,@message\r\n"),
      line_by_line([](const Logged& each) { return cell(each.text) + ";web"; }, "Ausgabe;Dienst\n"),
      line_by_line(
          [](const Logged& each) { return json{{"result", {{"_raw", each.text}, {"_time", each.time}}}}.dump(); }),
      line_by_line([](const Logged& each) { return json{{"out", each.text}}.dump(); }),
      line_by_line([&, event](const Logged& each) { return event(each).dump(2); }),
      line_by_line([](const Logged& each) { return "ts=" + each.time + " level=info msg=" + json(each.text).dump(); }),
      line_by_line([](const Logged& each) { return each.time + '\t' + each.text; }),
      line_by_line([](const Logged& each) { return each.text; }),
      document(event, "events", 2),
      document(event, "events", -1),
      document([](const Logged& each) { return json::array({each.time, each.text}); }, "values", 1),
  };
}

/// Each line of the one, and then a line of the other.
std::string interleaved(const std::string& one, const std::string& other) {
  std::istringstream first(one);
  std::istringstream second(other);
  std::string text;
  for (std::string line; first || second;) {
    if (std::getline(first, line)) text += line + '\n';
    if (std::getline(second, line)) text += line + '\n';
  }
  return text;
}

Parsed parsed_files(const std::vector<std::pair<std::string, std::string>>& files) {
  const ScratchFolder folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  return Parsed(parse::read_paths({folder.path()}));
}

}  // namespace

TEST_CASE("a log system's export gives the dump, oldest first or newest first", "[parse][shapes]") {
  std::vector<Logged> records = logged(kLog + kDump + kLog);
  if (GENERATE(false, true)) std::ranges::reverse(records);
  for (const Export& write : exports()) check_same(write(records));
}

TEST_CASE("records are put in order if only their times run backwards", "[parse][shapes]") {
  std::vector<Logged> records = logged(kDump);
  std::ranges::stable_sort(records, std::greater{}, &Logged::time);
  check_same(exports().front()(records));
}

TEST_CASE("a whole dump may be in one field, or on one line", "[parse][shapes]") {
  const std::string body = kDump.substr(kDump.find("2026"));
  const std::string clean = Parsed(body).everything();
  const std::string escaped = nlohmann::json(body).dump();
  for (const std::string& shape :
       {"time,message\n10:15," + cell(body) + "\n", "a,b\n10:15," + cell(body) + "\n",
        "10:15 INFO dump: " + escaped + "\n",
        "Mar  2 10:15:00 app01 java: " + replace(replace(body, "\n", "#012"), "\t", "#011") + "\n",
        nlohmann::json{{"message", "Threads"}, {"stack_trace", body}}.dump(), "```" + body + "```\n"}) {
    INFO(shape);
    CHECK(Parsed(shape).everything() == clean);
  }
}

TEST_CASE("interleaved pods and units are separate streams", "[parse][shapes]") {
  const std::string other = replace(replace(kDump, "Shop", "Desk"), "4426", "4427");
  const auto [one, two] = GENERATE(table<std::string, std::string>({
      {"[pod/orders-0/app] \\0", "[pod/orders-1/app] \\0"},
      {"Mar  2 10:15:00 app01 java[4312]: \\0", "Mar  2 10:15:00 app01 java[4313]: \\0"},
      {"shop  | \\0", "front-desk  | \\0"},
  }));
  const Parsed parsed(interleaved(replace(kDump, "^.+", one), replace(other, "^.+", two)));
  CHECK(parsed.everything() == Parsed(kDump + other).everything());
  CHECK(parsed.dumps().at(0).stream != parsed.dumps().at(1).stream);
  check_same(interleaved(replace(kDump, "^.+", one), replace(kLog + kLog + kLog, "^.+", two)));
}

TEST_CASE("a record's own fields tell its stream", "[parse][shapes]") {
  const auto of_pod = [](const std::string& text, const char* pod) {
    return line_by_line([&](const Logged& each) {
      return nlohmann::json{{"log", each.text}, {"kubernetes", {{"pod", {{"name", pod}}}}}}.dump();
    })(logged(text));
  };
  const std::string other = replace(kDump, "Shop", "Desk");
  const Parsed parsed(interleaved(of_pod(kDump, "shop"), of_pod(other, "desk")));
  CHECK(parsed.everything() == Parsed(kDump + other).everything());
  CHECK(parsed.dumps().at(1).stream == "desk");
}

TEST_CASE("a program's own trace or record may come after any line of a dump", "[parse][shapes]") {
  const std::string trace = kLog + "\tat java.lang.Thread.run(Thread.java:750)\n";
  const Texts texts{trace, trace + "Caused by: a.Timeout\n\tat a.B.c(B.java:1)\n\t... 2 more\n",
                    nlohmann::json{{"message", trace}}.dump() + "\n"};
  const std::string& text = texts.at(GENERATE(0, 1, 2));
  for (int place = 2; place < 17; ++place)
    check_same(each_line([&](const std::string& line, int number) {
      return number == place ? line + '\n' + text.substr(0, text.size() - 1) : line;
    }));
}

TEST_CASE("a trace with no clear end costs the stack its outer frames, and that is said", "[parse][shapes]") {
  const Parsed parsed(replace(kDump, "(.*Shop.java.*\n)(.*\n)", "\\2\\1" + kLog));
  CHECK(parsed.frames("main") == Texts{"com.acme.Shop.<init> Shop.java:17"});
  CHECK(parsed.thread("main").stack_cut);
  CHECK(parsed.warning_codes() == Texts{"interrupted-stack"});
}

TEST_CASE("lines that a terminal wrapped are joined", "[parse][shapes]") {
  const std::string spaced = replace(kDump, "\t", "        ");
  for (int width = 60; width <= 80; ++width) check_same(replace(spaced, fmt::format("([^\n]{{{}}})", width), "\\1\n"));
}

TEST_CASE("a dump that a rotation split at any line is joined", "[parse][shapes]") {
  for (std::size_t at = kDump.find('\n', kDump.find("\"main")); at < kDump.find("\"caf");
       at = kDump.find('\n', at + 1)) {
    const Parsed parsed = parsed_files({{"app.log.1", kDump.substr(0, at + 1)}, {"app.log", kDump.substr(at + 1)}});
    CHECK(parsed.everything() == Parsed(kDump).everything());
    CHECK(parsed.warning_codes() == Texts{"split-dump"});
  }
}

TEST_CASE("pieces of different dumps are not joined", "[parse][shapes]") {
  const std::size_t second = kDump.find("\"caf");
  CHECK(parsed_files({{"app.log.1", kDump.substr(0, second)}, {"other.txt", kDump.substr(second)}}).dumps().size() ==
        2);
  const std::string with_main = kDump.substr(kDump.find("\"main"));
  CHECK(parsed_files({{"app.log.1", kDump.substr(0, second)}, {"app.log", with_main}}).dumps().size() == 2);
}

TEST_CASE("lines that are cut at a column lose no thread, and the dump is not whole", "[parse][shapes]") {
  const Parsed parsed(replace(kDump, "^(.{72}).+", "\\1"));
  CHECK(parsed.dump().threads.size() == 2);
  CHECK(parsed.names().at(1).starts_with("café's dispatcher - tenant 1234"));
  CHECK(parsed.frames(parsed.dump().threads[1]).size() == 2);
  CHECK(parsed.dump().complete == false);
  CHECK(parsed.warning_codes() == Texts{"cut-lines"});
}

TEST_CASE("line ends that were lost are put back, and that is said", "[parse][shapes]") {
  const Parsed parsed(replace(kDump, "\\s+", " ") + "\n");
  CHECK(parsed.everything() == Parsed(kDump).everything());
  CHECK(parsed.warning_codes() == Texts{"line-ends-lost"});
}

TEST_CASE("a date counts although a debugger's notices follow it", "[parse][shapes]") {
  const Parsed parsed(
      "Mon Mar  2 10:15:00 UTC 2026\nwarning: File \"/lib/a.so\" auto-loading has been declined\n"
      "0x00007f00 in read () from /lib/libc.so.6\n\nThread 1 (LWP 7):\n#0  0x00007f00 in read ()\n");
  CHECK(parsed.dump().time.value().iso == "2026-03-02T10:15:00Z");
}
