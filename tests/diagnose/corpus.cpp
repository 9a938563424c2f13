#include "diagnose/corpus.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "dumpdiag/parse/read.hpp"
#include "support/program.hpp"

namespace dumpdiag::test {

namespace fs = std::filesystem;

std::vector<std::string> recorded_cases() {
  const char* more = std::getenv("DUMPDIAG_CASES");
  std::istringstream parents(source_path("tests/lab/scenarios:") + source_path("tests/lab/native/scenarios:") +
                             (more == nullptr ? "" : more));
  std::vector<std::string> folders;
  for (std::string parent; std::getline(parents, parent, ':');) {
    for (const auto& entry : fs::directory_iterator(parent)) folders.push_back(entry.path().string());
  }
  std::ranges::sort(folders);
  return folders;
}

std::vector<std::string> field_cases(const std::string& set) {
  std::vector<std::string> folders;
  for (const auto& entry : fs::directory_iterator(source_path("tests/field/" + set)))
    folders.push_back(entry.path().string());
  std::ranges::sort(folders);
  return folders;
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
