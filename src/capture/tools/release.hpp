#pragma once

#include "capture/target/process.hpp"
#include "capture/tools/run.hpp"

// What must follow a debugger's visit.
namespace dumpdiag::capture {

/// Lets the process run if the debugger left it stopped. `before` is from just before the visit; a process that was
/// stopped then stays so.
void release(const Process& before, const Ending& debugger);

/// The process once the threads that the debugger woke are asleep again. Throws `CaptureError` if it has ended.
Process look_when_settled(const Process& before);

}  // namespace dumpdiag::capture
