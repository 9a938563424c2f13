#include "describe/advice/diagnoses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "describe/advice/choice.hpp"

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

/// A restart costs the user an outage and the evidence, which a guess does not justify.
std::string with_caution(const std::string& restart) {
  constexpr std::string_view kOrder = "Restart now";
  if (!restart.starts_with(kOrder)) return restart;
  return "Check the stacks first. If they bear this out, restart" + restart.substr(kOrder.size());
}

/// A diagnosis's sentences, without those that have a variable with no value.
Finding filled_in(const Choice& choice, Words words, Confidence confidence) {
  for (const auto& value : choice.pack->values) words.emplace(value.name, fmt::format("{}", value.number));
  const auto one = [&](const std::string& text) { return filled(text, words); };
  const auto each = [&](const std::vector<std::string>& texts) {
    std::vector<Sentence> sentences;
    std::ranges::transform(texts, std::back_inserter(sentences), one);
    std::erase(sentences, Sentence());
    return sentences;
  };
  const rules::Diagnosis& diagnosis = *choice.diagnosis;
  return {.headline = one(diagnosis.headline),
          .summary = capitalised(one(diagnosis.summary)),
          .advice = each(diagnosis.advice),
          .owner = one(diagnosis.owner),
          .restart = one(confidence == Confidence::High ? diagnosis.restart : with_caution(diagnosis.restart)),
          .avoid = each(diagnosis.avoid)};
}

void append_new(std::vector<Sentence>& sentences, const std::vector<Sentence>& more) {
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
  Sentence headline;
  Sentence summary;
  bool has_advice_on_cause = false;
  for (const Choice& choice : choices) {
    const Finding said = filled_in(choice, circumstances.words, finding.confidence);
    if (headline.empty()) headline = said.headline;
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
  if (!headline.empty()) finding.headline = headline;
  if (!summary.empty()) finding.summary = summary;
  return true;
}

}  // namespace dumpdiag::describe
