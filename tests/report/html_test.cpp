#include "dumpdiag/report/html.hpp"

#include <sstream>

#include "diagnose/incident.hpp"
#include "report/html/chain_layout.hpp"
#include "report/html/series.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// Nodes are written as "a>bc": a waits for b and for c. A capital is a root.
std::vector<describe::ChainNode> chain_of(const std::vector<std::string>& nodes) {
  std::vector<describe::ChainNode> chain;
  for (const std::string& text : nodes) {
    auto& node = chain.emplace_back(describe::ChainNode{.id = text.substr(0, 1), .is_root = text[0] < 'a'});
    for (std::size_t i = 2; i < text.size(); ++i) node.waits_on.push_back({.id = text.substr(i, 1), .proven = true});
  }
  return chain;
}

/// The rows from the top, and then each rail as its sources, its target and its lane.
std::string drawn(const std::vector<std::string>& nodes) {
  const auto chain = chain_of(nodes);
  const auto layout = report::html::lay_out(chain);
  std::string text;
  for (const auto* row : layout.rows) text += row->id;
  for (const auto* rails : {&layout.down, &layout.up}) {
    for (const auto& rail : *rails) {
      text += rails == &layout.down ? " down:" : " up:";
      for (const auto source : rail.sources) text += layout.rows[source]->id;
      text += ">" + layout.rows[rail.target]->id + std::to_string(rail.lane);
    }
  }
  return text;
}

/// Every ticket has `line` as its line of JSONL.
std::string page_of(const report::Batch& batch, const std::string& line = "{}") {
  std::ostringstream out;
  report::write_html(out, batch, [&](const report::TicketRow& /*row*/) { return line; }, "1.0");
  return out.str();
}

/// A series is written as "..+.###", for a burst and the verdict's dumps. The band that opens is put in brackets.
std::string banded(const std::string& marks, std::uint32_t first_number = 1) {
  describe::ProcessReport process;
  for (const char mark : marks) {
    const auto number = first_number + static_cast<std::uint32_t>(process.dumps.size());
    process.dumps.push_back(
        {.number = number, .backlog = mark == '+' ? describe::Backlog::Brief : describe::Backlog::None});
    if (mark != '#') continue;
    if (!process.verdict.span) process.verdict.span = {.first = number};
    process.verdict.span->last = number;
  }
  const auto bands = report::html::bands_of(process);
  std::string text;
  for (std::size_t i = 0; i < bands.all.size(); ++i) {
    const std::string band = marks.substr(bands.all[i].start, bands.all[i].end - bands.all[i].start);
    text += (i == 0 ? "" : " ") + (i == bands.opening ? "[" + band + "]" : band);
  }
  return text;
}

}  // namespace

TEST_CASE("a chain is drawn downwards, and only a cycle goes back up", "[html]") {
  CHECK(drawn({"b>c", "a>b", "c>R", "R"}) == "abcR");
  CHECK(drawn({"a>c", "b>d", "c>R", "d>R", "R"}) == "acbdR down:c>R0");
  CHECK(drawn({"a>R", "b>R", "c>R", "R"}) == "abcR down:ab>R0");
  CHECK(drawn({"a>bcR", "b>cR", "c>R", "R"}) == "abcR down:a>c0 down:ab>R1");
  CHECK(drawn({"A>C", "B>A", "C>B"}) == "BAC up:C>B0");
  CHECK(drawn({"a>R", "R>R"}) == "aR up:R>R0");
}

TEST_CASE("a long chain keeps the rows nearest its root", "[html]") {
  std::vector<std::string> nodes;
  for (char id = 'a'; id < 't'; ++id) nodes.push_back({id, '>', static_cast<char>(id + 1)});
  nodes.insert(nodes.end(), {"t>R", "R"});
  CHECK(drawn(nodes) == "jklmnopqrstR");
  CHECK(report::html::lay_out(chain_of(nodes)).left_out == 9);
}

TEST_CASE("a long series is cut so that one band opens just before its incident", "[html]") {
  CHECK(banded("....####") == "[....####]");
  CHECK(banded("+...........###.......") == "+.. ........ [.###....] ...");
  CHECK(banded("+...........###.......", 40) == "+.. ........ [.###....] ...");
  CHECK(banded("##########") == "[########] ##");
  CHECK(banded("..........##") == ".... [......##]");
  CHECK(banded("....+.......") == "... [.+......] .");
  CHECK(banded("..........") == "[........] ..");
}

TEST_CASE("a ticket's details leave out what a merged line has in another shape", "[html]") {
  const std::string line = R"({"warnings": 3, "verdict": {"advice": ["Add an <index>.", 7], "avoid": "x",
    "evidence": [null, {"text": "Seen twice.", "source": "a/b.txt", "line": 4}],
    "chain": [[], {"id": "n1", "stage": "web", "thread_count": "many", "waits_on": [{"id": "n9"}]}]}})";
  CHECK_THAT(page_of({.rows = {{.ticket = "T-1"}}}, line),
             has("Add an &lt;index&gt;.") && has(">b.txt:4<") && has("<strong>web</strong>") &&
                 !has(R"(<p class="wait">)") && !has("Warnings about the input"));
}

TEST_CASE("bytes that are not UTF-8 are spelled out in the page and in its data", "[html]") {
  Incident incident(Snapshot{Threads("bad\xff</script>-#", 3, kQuery + "shop.\xc3.<!--</script>:1" + kRequest)});
  std::ostringstream out;
  report::write_html(out, incident.report(), describe::list_threads(incident.recording(), built_in_rules()), "1.0");
  CHECK_THAT(out.str(), has(R"(bad\xff&lt;/script&gt;)") && has(R"(bad\\xff\u003c/script>)") &&
                            has(R"(shop.\\xc3.\u003c!--\u003c/script>)") && !has("\xff") && !has("\xc3.") &&
                            !has("<!--"));
}

TEST_CASE("a known problem's link is followed only if it is a web address", "[html]") {
  const auto page_with = [](const std::string& link) {
    return page_of({.rows = {{.ticket = "T-1", .verdict = {.known = report::Known{"Seen before", link}}}}});
  };
  CHECK_THAT(page_with("https://example.org/?a=\"1\""), has("href=\"https://example.org/?a=&quot;1&quot;\""));
  CHECK_THAT(page_with("javascript:alert(1)"), has("javascript:alert(1)") && !has("href=\"javascript"));
}

TEST_CASE("a batch with a ticket that was not read is not called clear", "[html]") {
  const report::TicketRow healthy{.ticket = "T-1", .verdict = {.status = describe::Status::Healthy}};
  CHECK_THAT(page_of({.rows = {healthy}}), has("Nothing is backed up in 1 ticket"));
  CHECK_THAT(page_of({.rows = {healthy, {.ticket = "T-2", .error = report::TicketError{"no-dump", "no dump"}}}}),
             has("1 of 2 tickets could not be judged"));
}

TEST_CASE("the pages work in a browser", "[html][live]") {
  const std::string suite = GENERATE("pages", "search", "series", "address", "batch");
  const Outcome outcome =
      run({"env", "DUMPDIAG=" + dumpdiag_path(), "node", source_path("tests/web/" + suite + ".test.js")});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.out, !has("pass 0"));
}
