#pragma once

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/explanation.hpp"

namespace dumpdiag::describe {

std::vector<StackReading> stack_readings(const Diagnosis& diagnosis, const rules::RuleBook& book);
std::vector<FindingReading> finding_readings(const Diagnosis& diagnosis);

std::vector<WaitReading> wait_readings(const Diagnosis& diagnosis);

std::vector<SignUse> sign_uses(const Signs& signs);

/// "pack/id"
std::string stage_rule(const Process& process, const rules::Stage* definition);

}  // namespace dumpdiag::describe
