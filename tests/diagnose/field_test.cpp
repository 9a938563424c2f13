#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "dumpdiag/parse/read.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// Whether each thread of a recording is in a job, by its file's name and the line where its entry starts.
using BusyByPlace = std::map<std::pair<std::string, std::uint64_t>, bool>;

BusyByPlace busy_threads_in(const std::string& folder) {
  BusyByPlace is_busy;
  for (const auto& process : describe::list_threads(read_case(folder), built_in_rules()).processes) {
    for (const describe::FollowedThread& thread : process.threads) {
      for (const describe::Appearance& seen : thread.appearances) {
        const std::string& source = process.dumps[seen.dump].place.source;
        is_busy[{source.substr(source.rfind('!') + 1), seen.line}] =
            process.groups[seen.group].activity != describe::Occupation::Idle;
      }
    }
  }
  return is_busy;
}

}  // namespace

TEST_CASE("every field recording gets its known verdict", "[field]") {
  const auto set = GENERATE(as<std::string>{}, "products", "blind", "hangs", "traps", "formats", "go", "wso2", "jvm",
                            "jvm-formats", "native", "systems", "incidents");
  for (const auto& folder : field_cases(set)) {
    INFO(folder);
    CHECK(mistake_in(describe::report_on(read_case(folder), built_in_rules()), folder) == "");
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

TEST_CASE("98% of the products' busy stacks, and of their idle ones, are read as such", "[field]") {
  struct Score {
    int all = 0;
    int right = 0;
  } busy, idle;
  std::map<std::string, BusyByPlace> recordings;
  std::istringstream labels(contents_of(source_path("tests/field/stacks.jsonl")));
  std::string misread;
  for (std::string line; std::getline(labels, line);) {
    const auto label = nlohmann::json::parse(line);
    const std::filesystem::path file = source_path("tests/field/" + label["file"].get<std::string>());
    const auto [recording, is_new] = recordings.try_emplace(file.parent_path());
    if (is_new) recording->second = busy_threads_in(file.parent_path());
    INFO(line);
    const bool is_busy = label["busy"].get<bool>();
    const bool is_right = recording->second.at({file.filename(), label["line"].get<std::uint64_t>()}) == is_busy;
    Score& score = is_busy ? busy : idle;
    ++score.all;
    score.right += is_right ? 1 : 0;
    if (!is_right) misread.append(line).append("\n");
  }
  INFO(misread);
  for (const Score& score : {busy, idle}) {
    CHECK(score.all >= 50);
    CHECK(score.right * 100 >= score.all * 98);
  }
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
      sources.resize(loss == "the last dumps" ? std::clamp<std::size_t>(sources.size() - 1, 1, 3) : 1);
    std::erase_if(recording.dumps,
                  [&](const model::Dump& dump) { return std::ranges::count(sources, dump.source) == 0; });
    const describe::Finding verdict = describe::report_on(recording, built_in_rules()).verdict;
    INFO(folder << " without " << loss << ": " << verdict.summary);
    CHECK((verdict.confidence != describe::Confidence::High || mistake_in(verdict, folder).empty()));
    CHECK((is_deadlock || verdict.status != describe::Status::Deadlocked));
  }
}
