#pragma once

#include "dumpdiag/diagnose/waits.hpp"

namespace dumpdiag::diagnose {

/// Consecutive dumps of one process, after steps 2 to 4 have read them by themselves. Its parts point at each other, so
/// it stays where it was made.
struct Stretch {
  Stretch(Series dumps, const model::Symbols& symbols, const rules::RuleBook& book, const Rests& rests)
      : series(std::move(dumps)), process(series, symbols, book, rests), waits(find_waits(process)) {}
  Stretch(const Stretch&) = delete;
  Stretch& operator=(const Stretch&) = delete;
  ~Stretch() = default;

  const Series series;
  const Process process;
  const Waits waits;
};

}  // namespace dumpdiag::diagnose
