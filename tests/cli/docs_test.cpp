#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;

namespace {

/// The rest of the first fenced block that starts with `opening`.
std::string block_after(const std::string& path, const std::string& opening) {
  const std::string text = contents_of(source_path(path));
  const auto start = text.find(opening);
  REQUIRE(start != std::string::npos);
  return text.substr(start + opening.size(), text.find("```", start + opening.size()) - start - opening.size());
}

std::set<std::string> options_in(std::string text) {
  std::erase(text, '\\');
  std::set<std::string> options;
  const RE2 option("(--[a-z][a-z-]+)");
  re2::StringPiece rest(text);
  for (std::string found; RE2::FindAndConsume(&rest, option, &found);) options.insert(found);
  return options;
}

std::vector<std::string> commands_in(const std::string& help) {
  std::vector<std::string> names;
  const RE2 heading("(?i)\nsubcommands:");
  const RE2 command("\n  ([a-z]+) ");
  re2::StringPiece rest(help);
  if (!RE2::FindAndConsume(&rest, heading)) return names;
  for (std::string found; RE2::FindAndConsume(&rest, command, &found);) names.push_back(found);
  return names;
}

/// Whether `printed` is `shown`, in which a line of "..." stands for any lines.
bool is_abridged(const std::string& shown, const std::string& printed) {
  std::string pattern;
  for (const std::string& line : lines_of(shown)) pattern += line == "..." ? "(?:.*\n)*" : RE2::QuoteMeta(line) + "\n";
  return RE2::FullMatch(printed, pattern);
}

/// The README, the manual, and the READMEs of the samples and tests.
std::vector<std::filesystem::path> manual_pages() {
  std::vector<std::filesystem::path> pages{source_path("README.md")};
  for (const char* folder : {"docs", "samples", "tests"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
  }
  return pages;
}

/// The lines of a page that are outside its fenced blocks.
Words prose_of(const std::filesystem::path& page) {
  Words prose;
  bool is_fenced = false;
  for (const std::string& line : lines_of(contents_of(page.string()))) {
    if (line.starts_with("```")) is_fenced = !is_fenced;
    if (!is_fenced) prose.push_back(line);
  }
  return prose;
}

/// As GitHub makes them: "## Is it `safe`?" has the anchor "is-it-safe".
std::set<std::string> anchors_of(const std::filesystem::path& page) {
  const RE2 heading("#+ (.*)");
  const RE2 punctuation(R"([^\w -])");
  std::set<std::string> anchors;
  for (const std::string& line : prose_of(page)) {
    std::string title;
    if (!RE2::FullMatch(line, heading, &title)) continue;
    RE2::GlobalReplace(&title, punctuation, "");
    std::ranges::transform(title, title.begin(),
                           [](unsigned char c) { return c == ' ' ? '-' : static_cast<char>(std::tolower(c)); });
    anchors.insert(title);
  }
  return anchors;
}

}  // namespace

TEST_CASE("the README opens with what the program prints", "[docs]") {
  CHECK(block_after("README.md", "$ dumpdiag analyze samples/wso2-slow-insert\n") ==
        run_dumpdiag({"analyze", source_path("samples/wso2-slow-insert")}).out);
}

TEST_CASE("the walk-through's commands print what it shows", "[docs]") {
  const Desk desk;
  std::filesystem::create_directory_symlink(source_path("samples"), desk.file("samples"));
  for (const char* step : {"1. Get the verdict", "2. Check it", "3. Write the reports"}) {
    std::string commands = "set -e\n";
    std::string shown;
    for (const std::string& line : lines_of(blocks_under("docs/walkthrough.md", step).at(0))) {
      if (line.starts_with("$ ")) {
        commands += line.substr(2) + "\n";
      } else {
        shown += line + "\n";
      }
    }
    const Outcome outcome = desk.shell(commands);
    INFO(commands + outcome.out + outcome.err);
    CHECK(outcome.exit_code == 0);
    CHECK(is_abridged(shown, outcome.out));
  }
  CHECK_THAT(contents_of(desk.file("reply.md")), has("Signature: `1-") && !has("127.0.0.1"));
  CHECK_THAT(contents_of(desk.file("report.html")), has("<html") && has("PostcodeDirectory"));
}

TEST_CASE("every relative link in the manual leads to its file and heading", "[docs]") {
  // A target with a colon is a URL.
  const RE2 link(R"(\]\(([^):#]*)#?([^):]*)\))");
  int links = 0;
  for (const auto& page : manual_pages()) {
    for (const std::string& line : prose_of(page)) {
      re2::StringPiece rest(line);
      for (std::string path, anchor; RE2::FindAndConsume(&rest, link, &path, &anchor); ++links) {
        const auto target = path.empty() ? page : page.parent_path() / path;
        CAPTURE(page, path, anchor);
        CHECK((std::filesystem::exists(target) && (anchor.empty() || anchors_of(target).contains(anchor))));
      }
    }
  }
  CHECK(links > 0);
}

TEST_CASE("the man pages and --help have the same options", "[docs]") {
  std::map<std::string, std::string> help_by_page;
  std::vector<std::vector<std::string>> commands{{}};
  while (!commands.empty()) {
    auto command = std::move(commands.back());
    commands.pop_back();
    const std::string own_page = command.empty() ? "" : source_path("man/dumpdiag-" + command.front() + ".1");
    command.emplace_back("--help");
    const std::string help = run_dumpdiag(command).out;
    help_by_page[std::filesystem::exists(own_page) ? own_page : source_path("man/dumpdiag.1")] += help;
    for (const auto& name : commands_in(help)) {
      command.back() = name;
      commands.push_back(command);
    }
  }
  for (const auto& [page, help] : help_by_page) {
    INFO(page);
    CHECK(options_in(contents_of(page)) == options_in(help));
  }
}
