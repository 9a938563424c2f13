#pragma once

#include "dumpdiag/rules/example.hpp"
#include "rules/loading/pack_node.hpp"

namespace dumpdiag::rules {

/// Those that are well formed. `pack` has all its other parts.
std::vector<Example> read_examples(const PackNode& list, const Pack& pack, Problems& problems);

}  // namespace dumpdiag::rules
