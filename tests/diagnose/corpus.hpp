#pragma once

#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::test {

/// The folders that hold a recording and its expected.json: the lab's, and those in the folders that the variable
/// DUMPDIAG_CASES lists, with colons between.
std::vector<std::string> recorded_cases();

/// Those in tests/field/`set`.
std::vector<std::string> field_cases(const std::string& set);

model::Recording read_case(const std::string& folder);

/// How the verdict differs from the folder's expected.json; empty if it does not.
std::string mistake_in(const describe::Finding& verdict, const std::string& folder);
/// The same, with its processes, spans and concerns.
std::string mistake_in(const describe::Report& report, const std::string& folder);

}  // namespace dumpdiag::test
