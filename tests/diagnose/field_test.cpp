#include <algorithm>
#include <filesystem>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "dumpdiag/parse/read.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

TEST_CASE("every field recording gets its known verdict", "[field]") {
  for (const auto& folder : field_cases(GENERATE("products", "blind", "hangs", "traps", "formats", "go"))) {
    INFO(folder);
    CHECK(mistake_in(describe::report_on(read_case(folder), built_in_rules()).verdict, folder).empty());
  }
}

TEST_CASE("every situation gets its known report", "[field]") {
  for (const auto& folder : field_cases("situations")) {
    const std::string well = folder + "/baseline.tar.xz";
    const model::Recording baseline = std::filesystem::exists(well) ? parse::read_paths({well}) : model::Recording();
    const diagnose::Scope scope{.baseline = baseline.dumps.empty() ? nullptr : &baseline};
    INFO(folder);
    CHECK(mistake_in(describe::report_on(read_case(folder), built_in_rules(), scope), folder).empty());
  }
}

TEST_CASE("at least half of the products' faults are found at high confidence", "[field]") {
  int found = 0;
  int sure = 0;
  for (const auto& folder : field_cases("products")) {
    const describe::Finding verdict = describe::report_on(read_case(folder), built_in_rules()).verdict;
    if (verdict.status < describe::Status::Congested) continue;
    ++found;
    sure += verdict.confidence == describe::Confidence::High ? 1 : 0;
  }
  CHECK(found > 0);
  CHECK(sure * 2 >= found);
}

TEST_CASE("with less to go on a verdict may be wrong, but not at high confidence, and never a false deadlock",
          "[field]") {
  const auto loss = GENERATE(as<std::string>{}, "CPU times", "the last dumps", "all but one dump");
  for (const auto& folder : field_cases(GENERATE("products", "blind", "hangs", "go"))) {
    model::Recording recording = read_case(folder);
    const bool is_deadlock =
        describe::report_on(recording, built_in_rules()).verdict.status == describe::Status::Deadlocked;
    // Only CPU times show a collector at work.
    if (folder.ends_with("small-heap") && loss == "CPU times") continue;
    std::vector<std::string> sources;
    for (model::Dump& dump : recording.dumps) {
      if (sources.empty() || sources.back() != dump.source) sources.push_back(dump.source);
      for (model::Thread& thread : dump.threads) thread.cpu_ms = loss == "CPU times" ? std::nullopt : thread.cpu_ms;
    }
    if (loss != "CPU times")
      sources.resize(loss == "the last dumps" ? std::min<std::size_t>(sources.size() - 1, 3) : 1);
    std::erase_if(recording.dumps,
                  [&](const model::Dump& dump) { return std::ranges::count(sources, dump.source) == 0; });
    const describe::Finding verdict = describe::report_on(recording, built_in_rules()).verdict;
    INFO(folder << " without " << loss << ": " << verdict.summary);
    CHECK((verdict.confidence != describe::Confidence::High || mistake_in(verdict, folder).empty()));
    CHECK((is_deadlock || verdict.status != describe::Status::Deadlocked));
  }
}
