#pragma once

#include "cli/common/arguments.hpp"

// Each of these adds a command, and has a file of its name.
namespace dumpdiag::cli {

void add_analyze(Options& program, Arguments& arguments);
void add_threads(Options& program, Arguments& arguments);
void add_triage(Options& program, Arguments& arguments);
void add_capture(Options& program, Arguments& arguments);
void add_run(Options& program, Arguments& arguments);
void add_rules(Options& program, Arguments& arguments);
void add_parse(Options& program, Arguments& arguments);

/// The options that shape `analyze`'s report, for a command that ends with one.
void add_report_options(Options& command, Arguments& arguments);
Exit analyze(const Arguments& arguments);

}  // namespace dumpdiag::cli
