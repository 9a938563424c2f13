#pragma once

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// Whether the thread's innermost frame is `Object.wait`.
bool is_in_object_wait(const model::Thread& thread, const model::Symbols& symbols);

/// Turns what a thread's entry says about locks into what is true: JVMs list monitors as locked that the thread has
/// released or has yet to get, and use one wording for different waits.
void settle_locks(model::Thread& thread, const model::Symbols& symbols);

}  // namespace dumpdiag::parse
