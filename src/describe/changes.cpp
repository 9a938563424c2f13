#include <fmt/format.h>

#include <cmath>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

double rounded_to(double figure, double parts) { return std::round(figure * parts) / parts; }

/// An average of counts: "none", "0.3", "12".
std::string amount(double threads) {
  constexpr double kMany = 10;
  return threads == 0 ? "none" : fmt::format("{:g}", rounded_to(threads, threads < kMany ? kMany : 1));
}

Sentence change_text(const diagnose::Change& change, const std::string& there) {
  const Sentence stage = quoted_name(Piece::Kind::Stage, change.stage);
  if (change.of == diagnose::Change::Of::Cores)
    return say("CPU use of {}: {}% of a core, against {}% in {}.", stage, std::lround(change.now * 100),
               std::lround(change.before * 100), there);
  const Sentence where = change.function.empty() ? "" : say(" in {}", function_name(change.function));
  return say("Threads of {}{}: {}, against {} in {}.", stage, where, amount(change.now), amount(change.before), there);
}

}  // namespace

std::string baseline_phrase(const Diagnosis& diagnosis) {
  const std::size_t peers = diagnosis.baseline ? diagnosis.baseline->peers : 0;
  return peers == 0 ? "the baseline" : peers == 1 ? "its replica" : "a typical replica";
}

std::vector<Change> changes_of(const Diagnosis& diagnosis) {
  constexpr double kHundredths = 100;
  std::vector<Change> changes;
  changes.reserve(diagnosis.changes.size());
  for (const diagnose::Change& change : diagnosis.changes) {
    changes.push_back({change_text(change, baseline_phrase(diagnosis)), change.stage, change.function,
                       rounded_to(change.before, kHundredths), rounded_to(change.now, kHundredths),
                       change.of == diagnose::Change::Of::Cores});
  }
  return changes;
}

}  // namespace dumpdiag::describe
