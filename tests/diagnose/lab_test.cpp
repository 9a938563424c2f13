#include <sstream>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "input/scratch_folder.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

std::string mistake_on(const std::string& folder) {
  return mistake_in(describe::report_on(read_case(folder), built_in_rules()).verdict, folder);
}

}  // namespace

TEST_CASE("every recording gets its known verdict", "[lab]") {
  const std::string folder = GENERATE(from_range(lab_cases()));
  INFO(folder);
  CHECK_THAT(mistake_on(folder), !has(":"));
}

TEST_CASE("a live process, dumped with the real jstack, gdb or eu-stack, gets its known verdict", "[live]") {
  const std::string lab = source_path(GENERATE(as<std::string>{}, "tests/lab", "tests/lab/native"));
  std::istringstream names(contents_of(lab + "/live.txt"));
  for (std::string name; names >> name;) {
    const ScratchFolder folder;
    const Outcome recorded = run({lab + "/record", name, folder.path()});
    INFO(name << ": " << recorded.err);
    REQUIRE(recorded.exit_code == 0);
    CHECK_THAT(mistake_on(folder.path()), !has(":"));
  }
}
