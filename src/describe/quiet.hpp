#pragma once

#include <vector>

#include "describe/diagnosis.hpp"

namespace dumpdiag::describe {

/// The verdict on a process with no confirmed root: healthy, idle, or inconclusive.
Finding quiet_verdict(const Diagnosis& diagnosis);

/// What a reader of the dumps might take for the problem, and why it is not.
std::vector<Evidence> harmless_notes(const Diagnosis& diagnosis);

}  // namespace dumpdiag::describe
