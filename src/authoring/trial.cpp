#include "dumpdiag/authoring/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/made_up_dumps.hpp"
#include "dumpdiag/describe/describe.hpp"
#include "dumpdiag/describe/explanation.hpp"
#include "dumpdiag/parse/read.hpp"

namespace dumpdiag::authoring {
namespace {

using Failures = std::vector<std::string>;

void compare(std::string_view what, std::string_view expected, std::string_view found, Failures& failures) {
  if (expected.empty() || expected == found) return;
  failures.push_back(found.empty() ? fmt::format(R"(expected the {} "{}", but there is none)", what, expected)
                                   : fmt::format(R"(expected the {} "{}", not "{}")", what, expected, found));
}

void judge_stack(const rules::Expectation& expect, const describe::ProcessExplanation& process, Failures& failures) {
  const auto found = process.stacks.empty() ? describe::StackReading{} : process.stacks.front();
  if (!found.activity.starts_with(expect.activity)) compare("activity", expect.activity, found.activity, failures);
  compare("stage", expect.stage, found.stage, failures);
}

void judge_verdict(const rules::Expectation& expect, const describe::Finding& verdict, Failures& failures) {
  compare("status", expect.status, model::word(verdict.status), failures);
  if (expect.cause)
    compare("cause", model::word(*expect.cause), verdict.cause ? model::word(*verdict.cause) : "", failures);
  compare("stage", expect.stage, verdict.stage, failures);
  for (std::string wanted : expect.mentions) {
    // In advice these only mark a setting.
    std::erase(wanted, '`');
    const auto has_it = [&](const std::string& text) { return text.find(wanted) != std::string::npos; };
    if (!has_it(verdict.summary) && !has_it(verdict.owner) && !has_it(verdict.restart) &&
        std::ranges::none_of(verdict.advice, has_it) && std::ranges::none_of(verdict.avoid, has_it))
      failures.push_back(fmt::format(R"(neither the summary nor the advice mentions "{}")", wanted));
  }
  if (!failures.empty()) failures.push_back("the verdict: " + verdict.summary.plain());
}

Failures failures_of(const rules::Example& example, const rules::Pack& pack, const rules::RuleBook& book) {
  const model::Recording recording = example.files.empty() ? make_up_dumps(example) : parse::read_paths(example.files);
  const describe::Finding verdict = describe::report_on(recording, book).verdict;
  const describe::Explanation explanation = describe::explain(recording, book);
  const auto& process =
      *std::ranges::find(explanation.processes, verdict.process, &describe::ProcessExplanation::label);

  Failures failures;
  const auto use = std::ranges::find(process.packs, pack.name, &describe::PackUse::name);
  if (use != process.packs.end() && !use->applies) failures.emplace_back(R"(no frame matches the pack's "applies")");
  if (example.expect.diagnosis != nullptr) {
    const auto rule = fmt::format("{}/{}", pack.name, example.expect.diagnosis->id);
    const auto& outcomes = process.findings.front().diagnoses;
    const auto outcome = std::ranges::find(outcomes, rule, &describe::DiagnosisOutcome::rule);
    if (outcome == outcomes.end() || !outcome->fired) {
      failures.push_back(fmt::format("{} did not fire: {}", rule,
                                     outcome == outcomes.end() ? "its pack is not in use" : outcome->reason));
    }
  }
  if (example.is_lone_stack) {
    judge_stack(example.expect, process, failures);
  } else {
    judge_verdict(example.expect, verdict, failures);
  }
  return failures;
}

}  // namespace

std::size_t Trial::failed() const {
  return std::ranges::count_if(examples, [](const ExampleResult& result) { return !result.failures.empty(); });
}

Trial try_examples(const rules::Pack& pack, const rules::RuleBook& book) {
  Trial trial{.pack = pack.name};
  for (const auto& example : rules::examples_of(pack)) {
    try {
      trial.examples.push_back({example.title, failures_of(example, pack, book)});
    } catch (const parse::ReadError& error) {
      trial.examples.push_back({example.title, {error.what()}});
    }
  }
  return trial;
}

}  // namespace dumpdiag::authoring
