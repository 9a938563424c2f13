#include <re2/re2.h>

#include <random>
#include <set>
#include <sstream>

#include "diagnose/incident.hpp"
#include "dumpdiag/report/markdown.hpp"
#include "dumpdiag/report/text.hpp"
#include "report/markdown/markup.hpp"
#include "report/renamed.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// By GitHub's own renderer, with raw HTML let through, so that any that we leave shows.
std::string rendered(const std::string& markdown) {
  const ScratchFolder folder;
  const Outcome outcome = run({"cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "-e",
                               "tasklist", "-e", "footnotes", folder.write("report.md", markdown)});
  REQUIRE(outcome.exit_code == 0);
  return outcome.out;
}

std::multiset<std::string> tags_in(const std::string& html) {
  std::multiset<std::string> tags;
  const RE2 tag("<([^/][^ >]*)");
  re2::StringPiece rest(html);
  for (std::string name; RE2::FindAndConsume(&rest, tag, &name);) {
    if (name != "code") tags.insert(name);
  }
  return tags;
}

/// What a reader sees.
std::string text_in(std::string html) {
  RE2::GlobalReplace(&html, "<[^>]*>", "");
  for (const auto& [entity, text] : Renamings{{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}})
    RE2::GlobalReplace(&html, entity, text);
  return html;
}

/// The report on a convoy in which the threads, the code and the files all have this name.
std::string report_with(const std::string& name, bool verbose) {
  Incident incident({Threads("holder", 1, kQuery + "shop.Stock.load shop.Stock.get" + kThread).holding("A"),
                     Threads("web-#", 20, "shop.Stock.get" + kRequest).blocked_on("A")});
  int number = 0;
  incident.with_each_dump([&](model::Dump& dump) {
    // They differ from the start, or part of the name would be left out as their folder.
    dump.source = std::to_string(++number) + name;
    dump.threads.front().name = name;
  });
  incident.recording().warnings.push_back({"cut", name + " is cut short", name});
  describe::Report report = incident.report();
  describe::Finding& verdict = report.processes.front().verdict;
  REQUIRE(verdict.where);
  if (verdict.where) verdict.where->frame.file = name;
  verdict.culprits.front().stack.front() = std::make_shared<describe::StackFrame>(describe::StackFrame{name});
  verdict.advice.front() = name;
  verdict.chain.front().detail = name;
  std::ostringstream out;
  report::write_markdown(out, report, verbose, "1.0");
  return out.str();
}

}  // namespace

TEST_CASE("Markdown has the verdict, then what to do, then the evidence, and is short", "[markdown]") {
  const auto [path, heading, is_problem] = GENERATE(table<std::string, std::string, bool>({
      {"samples/wso2-slow-insert", "<h2>Congested", true},
      {"samples/jetty-deadlock", "<h2>Deadlocked", true},
      {"samples/jetty-healthy", "<h2>Healthy", false},
      {"tests/lab/native/scenarios/roomd-opposite-moves/dumps.tar.xz", "<h2>Deadlocked", true},
  }));
  const std::string markdown = run_dumpdiag({"analyze", "--format", "markdown", source_path(path)}).out;
  const std::string html = rendered(markdown);
  INFO(markdown);
  CHECK(html.starts_with(heading));
  CHECK(html.find("Does a restart help?") < html.find("<h3>Evidence"));
  CHECK(tags_in(html).contains("table") == is_problem);
  CHECK((markdown.find("Who should act?") != std::string::npos) == is_problem);
  CHECK(markdown.size() < 5000);
}

TEST_CASE("Markdown has the warnings, and not the folder that the dumps were in", "[markdown]") {
  const ScratchFolder folder;
  folder.write("ticket/notes.txt", "Dear support,\n");
  const std::string markdown =
      run_dumpdiag({"analyze", "--format", "markdown", renamed_sample(folder, "jetty-deadlock", {})}).out;
  CHECK_THAT(markdown, has("skipped `notes.txt`") && has("`dump-1.txt:237`") && !has(folder.path()));
}

TEST_CASE("Markdown names no local folder for a ticket of several processes", "[markdown]") {
  const ScratchFolder folder;
  renamed_sample(folder, "jetty-deadlock", {}, "ticket/web");
  renamed_sample(folder, "wso2-slow-insert", {}, "ticket/events");
  folder.write("ticket/notes.txt", "Dear support,\n");
  const std::string markdown = run_dumpdiag({"analyze", "--format", "markdown", folder.path() + "/ticket"}).out;
  CHECK_THAT(markdown, has("Process: `web/dump-1.txt`") && has("`events/dump-1.txt") && !has(folder.path()));
}

TEST_CASE("Markdown has the culprit's stack, trimmed, with its lock lines", "[markdown]") {
  const std::string markdown =
      run_dumpdiag({"analyze", "--format", "markdown", source_path("samples/wso2-slow-insert")}).out;
  CHECK_THAT(markdown, has("```text\njava.net.SocketInputStream.socketRead0\n") &&
                           has("\n- locked <0x00000000b52f82a0>") &&
                           has("rdbms.DBHandler.addEvent (DBHandler.java:123)\n") && has(" more\n```"));
}

TEST_CASE("the name of the output file chooses the format, unless one is given", "[markdown]") {
  const ScratchFolder folder;
  const auto written = [&](const std::string& name, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {source_path("samples/jetty-deadlock"), "-o", folder.path() + "/" + name});
    run_dumpdiag(arguments);
    return contents_of(folder.path() + "/" + name);
  };
  CHECK(written("a.md", {"analyze"}).starts_with("## Deadlocked"));
  CHECK_THAT(written("a.html", {"analyze"}), has("<html"));
  CHECK_THAT(written("b.html", {"triage"}), has("<html"));
  CHECK(written("b.md", {"analyze", "--format", "text"}).starts_with("DEADLOCKED"));
  CHECK(written("c.html", {"analyze", "--json"}).starts_with("{"));
  CHECK(written("a.txt", {"analyze"}).starts_with("DEADLOCKED"));
}

TEST_CASE("a hostile name changes nothing in Markdown but the text", "[markdown]") {
  const std::string name =
      GENERATE(as<std::string>{}, "</script><img src=x onerror=alert(1)>", "[a](https://example.com) ![b](c)",
               "`a` `` ```", "```", "a | b \\| c \\\\| d", "**a** _b_ ~~c~~ \\", "# a", "> a", "- [x] a", "1. a",
               "2) a", "---", "===", "www.example.com a@example.com", "&lt; &#60; <!-- a", "\x1b[2J\xff\n\n# a\r",
               "a\" <b> \"c", "[^1]: a", "~~~");
  const bool verbose = GENERATE(false, true);
  const std::string markdown = report_with(name, verbose);
  INFO(markdown);
  const std::string html = rendered(markdown);
  CHECK(tags_in(html) == tags_in(rendered(report_with("plain", verbose))));
  const std::string shown = report::printable(name);
  const std::string file = report::printable(name.substr(name.find_last_of("/\\") + 1));
  CHECK_THAT(text_in(html), has("\nBottleneck\n" + shown + "\n") && has(shown + " is cut short") && has("(" + file));
  CHECK(markdown.find_first_of("\x1b\r\xff") == std::string::npos);
}

TEST_CASE("any sentence comes through a renderer as the same text", "[markdown]") {
  constexpr std::string_view kLetters = "aB1 .,:;()[]<>`*_~|\\#!&@$-+=/'\"";
  std::mt19937 random(GENERATE(1, 2));
  std::string markdown;
  std::string table = "| a |\n|---|\n";
  std::string expected;
  constexpr std::size_t kSentences = 5000;
  for (std::size_t i = 0; i < kSentences; ++i) {
    std::string sentence;
    for (auto length = random() % 9; length > 0; --length) sentence += kLetters[random() % kLetters.size()];
    sentence += 'a';
    markdown += report::markdown::prose(sentence) + "\n\n";
    table += "| " + report::markdown::cell(report::markdown::prose(sentence)) + " |\n";
    expected += sentence;
  }
  const auto letters_of = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
  };
  const std::string html = rendered(markdown);
  CHECK(tags_in(html).size() == kSentences);
  CHECK(tags_in(html).count("p") == kSentences);
  CHECK(letters_of(text_in(html)) == letters_of(expected));
  CHECK(letters_of(text_in(rendered(table))) == "a" + letters_of(expected));
}

TEST_CASE("what a tracker would turn into a mention, a reference or an emoji is code", "[markdown]") {
  CHECK(report::markdown::prose("Ask @all about #12 :smile: and $x$.") ==
        "Ask `@all` about `#12` `:smile`: and `$x$`.");
  using describe::Piece;
  CHECK(report::markdown::prose(
            describe::say("Thread {} is in {} (11 s), so raise {}.", Piece{Piece::Kind::Thread, "a \"b", true},
                          Piece{Piece::Kind::Function, "send"}, Piece{Piece::Kind::Setting, "maxThreads"})) ==
        "Thread `a \"b` is in `send` (11 s), so raise `maxThreads`.");
}
