#include "describe/diagnoses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "describe/choice.hpp"
#include "describe/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// Those that speak of the cause come first, since they are about the root rather than about what waits for it.
std::vector<Choice> choose(const Process& process, const Circumstances& circumstances) {
  auto choices = weigh_diagnoses(process, circumstances);
  std::erase_if(choices, [](const Choice& choice) { return choice.objection != Objection::None; });
  std::ranges::stable_sort(choices, {}, [](const Choice& choice) { return choice.diagnosis->causes.empty(); });
  const auto explains = [](const Choice& choice) {
    return !choice.pack->fallback && !choice.diagnosis->causes.empty();
  };
  std::ranges::stable_partition(choices, explains);
  return choices;
}

/// A diagnosis's sentences, without those that have a variable with no value.
Finding filled_in(const Choice& choice, rules::Variables variables) {
  for (const auto& value : choice.pack->values) variables.emplace(value.name, fmt::format("{}", value.number));
  const auto one = [&](const std::string& text) { return rules::fill(text, variables).value_or(""); };
  const auto each = [&](const std::vector<std::string>& texts) {
    std::vector<std::string> sentences;
    std::ranges::transform(texts, std::back_inserter(sentences), one);
    std::erase(sentences, "");
    return sentences;
  };
  const rules::Diagnosis& diagnosis = *choice.diagnosis;
  return {.summary = capitalised(one(diagnosis.summary)),
          .advice = each(diagnosis.advice),
          .owner = one(diagnosis.owner),
          .restart = one(diagnosis.restart),
          .avoid = each(diagnosis.avoid)};
}

void append_new(std::vector<std::string>& sentences, const std::vector<std::string>& more) {
  for (const auto& sentence : more) {
    if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
  }
}

}  // namespace

bool apply_diagnoses(const Process& process, const Circumstances& circumstances, Finding& finding) {
  auto choices = choose(process, circumstances);
  if (choices.empty()) return false;
  finding.rule = fmt::format("{}/{}", choices.front().pack->name, choices.front().diagnosis->id);

  // What a product says is the more exact, so it comes first, and a fallback only fills the gaps.
  std::ranges::stable_partition(choices, [](const Choice& choice) { return !choice.pack->fallback; });
  std::string summary;
  bool has_advice_on_cause = false;
  for (const Choice& choice : choices) {
    const Finding said = filled_in(choice, circumstances.variables);
    if (summary.empty()) summary = said.summary;
    if (finding.owner.empty()) finding.owner = said.owner;
    if (finding.restart.empty()) finding.restart = said.restart;
    if (!choice.pack->fallback || finding.avoid.empty()) append_new(finding.avoid, said.avoid);
    if (!choice.pack->fallback) {
      append_new(finding.advice, said.advice);
      has_advice_on_cause = has_advice_on_cause || (!choice.diagnosis->causes.empty() && !said.advice.empty());
    } else if (!has_advice_on_cause && !said.advice.empty()) {
      // Its first sentence is about the root, which matters more than what a product says of the waiters.
      finding.advice.insert(finding.advice.begin(), said.advice.front());
      append_new(finding.advice, said.advice);
    }
  }
  if (!summary.empty()) finding.summary = summary;
  return true;
}

void ask_for_more(const Process& process, Finding& finding) {
  constexpr std::uint32_t kEnoughDumps = 3;
  if (finding.confidence == Confidence::High) return;
  const auto& dumps = process.series().dumps;
  if (process.dump_count() < kEnoughDumps) {
    finding.advice.push_back(fmt::format(
        "{} cannot show what lasts. Take three to five dumps, five seconds apart, while the problem is happening.",
        process.dump_count() == 1 ? "One dump" : "Two dumps"));
  } else if (std::ranges::any_of(dumps, [](const model::Dump* dump) { return dump->complete == false; })) {
    finding.advice.emplace_back(
        "Some dumps are cut short. Get the whole files, or write new dumps straight to a file.");
  } else if (process.series().may_be_copies) {
    finding.advice.emplace_back("To rule out copies of one dump, take a series with dumpdiag capture.");
  }
}

}  // namespace dumpdiag::describe
