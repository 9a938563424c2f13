#include <algorithm>
#include <set>

#include "diagnose/corpus.hpp"
#include "diagnose/disguises.hpp"
#include "diagnose/incident.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// The status, the cause and the culprits' ids. Whether a quiet process is idle or at work is no part of it, since an
/// added thread works, and only CPU times reveal a light load.
std::string essence_of(const model::Recording& recording, const rules::RuleBook& book = built_in_rules()) {
  const describe::Finding verdict = describe::report_on(recording, book).verdict;
  if (verdict.status <= describe::Status::Healthy) return "quiet";
  std::string essence(model::word(verdict.status));
  if (verdict.cause) essence.append(" ").append(model::word(*verdict.cause));
  std::set<std::string> ids;
  for (const auto& group : verdict.culprits) {
    for (const auto& thread : group.threads) ids.insert(thread.id);
  }
  for (const auto& id : ids) essence += " " + id;
  return essence;
}

}  // namespace

TEST_CASE("the WSO2 pack gives words, and the engine finds the same root without it", "[property]") {
  const rules::RuleBook without = rules::load_rules({.disabled = {"wso2-databridge"}});
  std::vector<std::string> folders{source_path("samples/wso2-slow-insert")};
  // What tells a dead dispatcher, a publisher's sleep or a lack of input from idleness is knowledge of the product.
  std::ranges::copy_if(recorded_cases(), std::back_inserter(folders), [](std::string_view folder) {
    const auto name = folder.substr(folder.rfind('/') + 1);
    return name.starts_with("wso2-dispatcher-") || name.starts_with("wso2-two-") || name.starts_with("wso2-unnamed-") ||
           name.starts_with("wso2-standalone-");
  });
  for (const auto& folder : folders) {
    INFO(folder);
    CHECK(essence_of(read_case(folder), without) == essence_of(read_case(folder)));
  }
}

TEST_CASE("a verdict survives changes that say nothing about the problem", "[property]") {
  const std::string folder = GENERATE(from_range(recorded_cases()));
  const std::string plain = essence_of(read_case(folder));
  const bool is_native = read_case(folder).dumps.front().is_native;
  for (const Disguise& disguise : disguises()) {
    // The others speak Java, or rename what is both a native function's class and its verb.
    if (is_native && disguise.name != "shuffled threads" && disguise.name != "moved objects" &&
        disguise.name != "renamed threads")
      continue;
    // Only CPU times show a collector at work.
    if (disguise.name == "no cpu=" && plain.starts_with("congested gc")) continue;
    for (const unsigned seed : {1U, 2U, 3U}) {
      model::Recording recording = read_case(folder);
      std::mt19937 random(seed);
      disguise.apply(recording, random);
      INFO(folder << " with " << disguise.name << ", seed " << seed);
      CHECK(essence_of(recording) == plain);
    }
  }
}

TEST_CASE("a native verdict survives the CPU times that a capture adds", "[property]") {
  for (const auto& folder : recorded_cases()) {
    model::Recording recording = read_case(folder);
    if (!recording.dumps.front().is_native || essence_of(recording) == "quiet") continue;
    const describe::Finding plain = describe::report_on(recording, built_in_rules()).verdict;
    // The culprits of a deadlock or a long computation may well leave everyone else standing still.
    if (plain.status != describe::Status::Deadlocked && plain.cause != model::Cause::Cpu) continue;
    std::set<std::string> computing;
    for (const auto& group : plain.culprits) {
      for (const auto& thread : group.threads) computing.insert(plain.cause == model::Cause::Cpu ? thread.id : "");
    }
    double used_ms = 0;
    for (model::Dump& dump : recording.dumps) {
      used_ms += 1000;
      for (model::Thread& thread : dump.threads) thread.cpu_ms = 1.25 + (computing.contains(thread.id) ? used_ms : 0);
    }
    INFO(folder);
    CHECK(essence_of(recording) == essence_of(read_case(folder)));
  }
}
