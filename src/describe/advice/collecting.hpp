#pragma once

#include "describe/diagnosis.hpp"

// What to collect next. Nothing is asked for that the dumps already have.
namespace dumpdiag::describe {

/// With fewer, the advice asks for more.
inline constexpr std::uint32_t kEnoughDumps = 3;

/// Where a lock's owner had to be inferred, or the wait is not understood, and a better kind of dump would help.
void ask_for_owners(const Stretch& stretch, const Moment& moment, Finding& finding);

/// Where the dumps were too few or too poor for a sure answer.
void ask_for_more(const Process& process, Finding& finding);

}  // namespace dumpdiag::describe
