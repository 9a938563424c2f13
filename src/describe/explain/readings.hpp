#pragma once

#include <functional>

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/explanation.hpp"

namespace dumpdiag::describe {

/// Whether the reader has asked about this thread in this dump.
using IsAsked = std::function<bool(Sighting)>;

std::vector<StackReading> stack_readings(const Diagnosis& diagnosis, const rules::RuleBook& book,
                                         const IsAsked& is_asked);
std::vector<FindingReading> finding_readings(const Diagnosis& diagnosis);
/// The waits of those threads, and the waits that they are likeliest to end.
std::vector<WaitReading> wait_readings(const Diagnosis& diagnosis, const IsAsked& is_asked);

std::vector<SignUse> sign_uses(const Signs& signs);

/// "pack/id"
std::string stage_rule(const Process& process, const rules::Stage* definition);

}  // namespace dumpdiag::describe
