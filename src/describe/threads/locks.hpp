#pragma once

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/thread_list.hpp"

namespace dumpdiag::describe {

/// Adds the locks, the lock lines, and who waits for whom, to a thread list that has its threads.
void add_locks(const Diagnosis& diagnosis, ProcessThreads& listing);

}  // namespace dumpdiag::describe
