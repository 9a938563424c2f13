#pragma once

#include <vector>

#include "dumpdiag/diagnose/waits.hpp"

namespace dumpdiag::diagnose {

/// The sets of threads that wait for each other and for nobody else. Where any of several threads could end a wait, a
/// loop is not enough: it is a deadlock only if no way leads out of it.
std::vector<std::vector<std::uint32_t>> find_knots(const WaitGraph& graph);

}  // namespace dumpdiag::diagnose
