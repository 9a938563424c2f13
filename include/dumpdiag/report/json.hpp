#pragma once

#include <iosfwd>
#include <string_view>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/model/dump.hpp"

// The documents of docs/reference/json.md. Fields may be added; none may change or go.
namespace dumpdiag::report {

inline constexpr int kSchemaVersion = 1;

void write_json(std::ostream& out, const describe::Report& report, std::string_view tool_version);
void write_json(std::ostream& out, const model::Recording& recording);
void write_json_error(std::ostream& out, std::string_view code, std::string_view message);

}  // namespace dumpdiag::report
