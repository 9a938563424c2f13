#pragma once

#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::test {

/// The folders in the lab that hold a recording and its expected.json.
std::vector<std::string> lab_cases();
/// Those in tests/field/`set`.
std::vector<std::string> field_cases(const std::string& set);
/// The lab's, and the field's that are also of one small program with one fault or none.
std::vector<std::string> recorded_cases();

model::Recording read_case(const std::string& folder);

/// How the verdict differs from the folder's expected.json; empty if it does not.
std::string mistake_in(const describe::Finding& verdict, const std::string& folder);
/// The same, with its confidence, words, processes, spans and concerns.
std::string mistake_in(const describe::Report& report, const std::string& folder);

}  // namespace dumpdiag::test
