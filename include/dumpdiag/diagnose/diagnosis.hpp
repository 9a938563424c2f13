#pragma once

#include "dumpdiag/diagnose/verdict.hpp"

namespace dumpdiag::diagnose {

/// One series after steps 2 to 6. It depends on the arguments alone. Its parts point at each other and at those, so it
/// stays where it was made.
struct Diagnosis {
  Diagnosis(const Series& series, const model::Symbols& symbols, const rules::RuleBook& book)
      : process(series, symbols, book), waits(find_waits(process)), verdict(judge(process, waits)) {}
  Diagnosis(const Diagnosis&) = delete;
  Diagnosis& operator=(const Diagnosis&) = delete;
  ~Diagnosis() = default;

  const Process process;
  const Waits waits;
  const Verdict verdict;
};

}  // namespace dumpdiag::diagnose
