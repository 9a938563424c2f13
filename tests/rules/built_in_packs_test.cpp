#include <algorithm>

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

TEST_CASE("the manual lists each built-in pack, and sets apart those that never met their product", "[rules][docs]") {
  const std::string page = contents_of(source_path("docs/reference/built-in-packs.md"));
  const auto last_row = page.find("not checked against a running product");
  REQUIRE(last_row != std::string::npos);
  for (const rules::Pack& pack : built_in_rules().packs()) {
    const auto place = page.find("`" + pack.name + "`");
    INFO(pack.name);
    REQUIRE(place != std::string::npos);
    const bool never_met = std::ranges::any_of(pack.unverified, [](const std::string& text) {
      return text.starts_with("Not run against") || text.starts_with("No real dump");
    });
    CHECK((place > last_row) == never_met);
  }
}
