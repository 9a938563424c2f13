#pragma once

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/census.hpp"

namespace dumpdiag::describe {

/// Adds the locks, the lock lines, and who waits for whom, to a census that has its threads.
void add_locks(const Diagnosis& diagnosis, ProcessCensus& census);

}  // namespace dumpdiag::describe
