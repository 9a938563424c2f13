#include "diagnose/incident.hpp"
#include "dumpdiag/authoring/trial.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

TEST_CASE("every built-in pack's examples pass, and need the pack", "[rules][authoring]") {
  for (const rules::Pack& pack : built_in_rules().packs()) {
    INFO(pack.name);
    for (const auto& [title, failures] : authoring::try_examples(pack, built_in_rules()).examples) {
      INFO(title);
      CHECK(failures == std::vector<std::string>{});
    }
    CHECK(authoring::try_examples(pack, rules::load_rules({.disabled = {pack.name}})).failed() > 0);
  }
}

TEST_CASE("no built-in pack gets a warning", "[rules][authoring]") {
  for (const rules::Pack& pack : built_in_rules().packs()) CHECK(rules::review(pack) == std::vector<std::string>{});
}

TEST_CASE("the manual lists each built-in pack with its sources and what is unchecked", "[rules][docs]") {
  const std::string page = contents_of(source_path("docs/reference/built-in-packs.md"));
  for (const rules::Pack& pack : built_in_rules().packs()) {
    const auto start = page.find("| [`" + pack.name + "`]");
    INFO(pack.name);
    REQUIRE(start != std::string::npos);
    const std::string row = page.substr(start, page.find('\n', start) - start);
    for (const auto& texts : {{pack.title}, pack.sources, pack.unverified}) {
      for (const auto& text : texts) CHECK_THAT(row, has(text));
    }
  }
}
