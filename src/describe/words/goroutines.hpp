#pragma once

#include "dumpdiag/describe/thread_list.hpp"

namespace dumpdiag::describe {

// Sentences and packs are written once, about threads. These give a Go process's results Go's own word.

void speak_of_goroutines(ProcessReport& report);
void speak_of_goroutines(ProcessThreads& listing);

}  // namespace dumpdiag::describe
