#include "diagnose/corpus.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "dumpdiag/parse/read.hpp"
#include "support/program.hpp"

namespace dumpdiag::test {

namespace fs = std::filesystem;

namespace {

std::vector<std::string> folders_in(std::initializer_list<std::string> parents) {
  std::vector<std::string> folders;
  for (const std::string& parent : parents) {
    const std::set<fs::path> sorted(fs::directory_iterator(source_path("tests/" + parent)), {});
    folders.insert(folders.end(), sorted.begin(), sorted.end());
  }
  return folders;
}

/// The first of `texts` that is not in the verdict's summary, stage or advice, in any case; empty if all are.
std::string first_unmentioned(const describe::Finding& verdict, const std::vector<std::string>& texts) {
  std::string words = verdict.summary.plain() + "\n" + verdict.stage;
  for (const describe::Sentence& sentence : all_advice(verdict)) words.append("\n").append(sentence.plain());
  for (const std::string& text : texts) {
    if (!RE2::PartialMatch(words, "(?i)" + RE2::QuoteMeta(text))) return text;
  }
  return "";
}

}  // namespace

std::vector<std::string> lab_cases() { return folders_in({"lab/native/scenarios", "lab/scenarios"}); }

std::vector<std::string> field_cases(const std::string& set) { return folders_in({"field/" + set}); }

std::vector<std::string> recorded_cases() {
  return folders_in({"lab/native/scenarios", "lab/scenarios", "field/wso2", "field/jvm", "field/native"});
}

model::Recording read_case(const std::string& folder) {
  std::vector<std::string> dumps;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with("dump")) dumps.push_back(entry.path().string());
  }
  std::ranges::sort(dumps);
  return parse::read_paths(dumps);
}

std::string mistake_in(const describe::Finding& verdict, const std::string& folder) {
  const auto expected = nlohmann::json::parse(contents_of(folder + "/expected.json"));
  const auto lists = [&](const char* key, std::string_view word) {
    return std::ranges::count(expected.value(key, std::vector<std::string>{}), word) > 0;
  };
  const std::string_view cause = verdict.cause ? model::word(*verdict.cause) : "";
  if (!lists("status", model::word(verdict.status)) || (expected.contains("cause") && !lists("cause", cause)) ||
      lists("not_cause", cause)) {
    return std::string(model::word(verdict.status)).append(" ").append(cause).append(": ").append(verdict.summary);
  }
  if (!expected.contains("thread") && !expected.contains("frame")) return "";

  const RE2 name(expected.value("thread", ""));
  const RE2 frame(expected.value("frame", ""));
  std::size_t all = 0;
  std::size_t named = 0;
  std::size_t right = 0;
  for (const auto& group : verdict.culprits) {
    const bool has_frame = !expected.contains("frame") || std::ranges::any_of(group.stack, [&](const auto& each) {
      return RE2::PartialMatch(each->function, frame);
    });
    const std::size_t count =
        std::ranges::count_if(group.threads, [&](const auto& each) { return RE2::PartialMatch(each.name, name); });
    all += group.threads.size();
    named += count;
    right += has_frame ? count : 0;
  }
  const bool has_bystander = cause == "lock-cycle" && named < all;
  return all == 0 || right * 2 < all || has_bystander ? "other culprits: " + verdict.summary.plain() : "";
}

std::string mistake_in(const describe::Report& report, const std::string& folder) {
  const auto expected = nlohmann::json::parse(contents_of(folder + "/expected.json"));
  const std::string confidence(model::word(report.verdict.confidence));
  if (std::ranges::count(expected.value("confidence", std::vector{confidence}), confidence) == 0)
    return confidence + " confidence";
  const std::string missing = first_unmentioned(report.verdict, expected.value("mentions", std::vector<std::string>{}));
  if (!missing.empty()) return "never mentions " + missing;
  if (expected.value("processes", report.processes.size()) != report.processes.size()) return "other processes";
  if (!RE2::PartialMatch(report.verdict.process, expected.value("file", ""))) return "blames " + report.verdict.process;
  const auto lacks_span = [&](const char* key, std::span<const describe::Finding> findings) {
    return expected.contains(key) && std::ranges::none_of(findings, [&](const describe::Finding& finding) {
             const auto is_near = [&](std::size_t end, std::int64_t dump) {
               return std::abs(expected[key][end].get<std::int64_t>() - dump) <= 1;
             };
             return finding.span && is_near(0, finding.span->first) && is_near(1, finding.span->last);
           });
  };
  if (lacks_span("span", {&report.verdict, 1}) || lacks_span("other_span", report.processes.front().findings))
    return "another span: " + report.verdict.summary.plain();
  bool lacks_concern = expected.contains("concern");
  for (const describe::ProcessReport& process : report.processes) {
    for (const describe::Concern& concern : process.concerns) {
      const std::string kind(model::word(concern.kind));
      if (std::ranges::count(expected.value("no_concern", std::vector<std::string>{}), kind) > 0) return concern.text;
      lacks_concern = lacks_concern && (expected["concern"]["kind"] != kind ||
                                        !RE2::PartialMatch(concern.threads.front().name,
                                                           expected["concern"]["thread"].get<std::string>()));
    }
  }
  return lacks_concern ? "no such concern" : mistake_in(report.verdict, folder);
}

}  // namespace dumpdiag::test
