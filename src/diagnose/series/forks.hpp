#pragma once

#include <span>

#include "dumpdiag/model/dump.hpp"

// A server with a process for each connection is one program to its users, and its processes wait for each other.

namespace dumpdiag::diagnose {

/// How many of the first dumps are one look at a server's processes: 1, unless forks of one parent follow each other in
/// one file.
std::size_t count_forks(std::span<const model::Dump> dumps, const model::Symbols& symbols);

/// Their threads as those of one process.
model::Dump join_forks(std::span<const model::Dump> forks);

}  // namespace dumpdiag::diagnose
