#pragma once

#include "dumpdiag/diagnose/series.hpp"

namespace dumpdiag::diagnose {

/// The dumps of one process, in input order.
struct Grouped {
  Series series{};
  const model::Dump* guessed = nullptr;  ///< the first that joined those of another file with nothing to prove it
};

std::vector<Grouped> group_by_process(const model::Recording& recording, const rules::RuleBook& book);

}  // namespace dumpdiag::diagnose
