#pragma once

#include <cstdint>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::diagnose {

/// Which dumps of each process to judge, and against what.
struct Scope {
  std::uint32_t first_dump = 1;  ///< counting from 1, in time order
  std::uint32_t last_dump = UINT32_MAX;
  const model::Recording* baseline = nullptr;  ///< of the same program when it was well
};

}  // namespace dumpdiag::diagnose
