#pragma once

#include "cli/common/arguments.hpp"
#include "dumpdiag/triage/known.hpp"

namespace dumpdiag::cli {

/// What a command about one set of dumps works on.
struct Input {
  rules::RuleBook book;
  model::Recording recording;
  model::Recording baseline{};
};

/// Loads the packs and reads the paths, on as many cores as helps, and learns what --redact must hide.
Input read_input(const Arguments& arguments);

/// Refuses to read standard input twice, or to write the report over any file that is read.
void check_input_paths(Arguments arguments);

triage::KnownProblems read_known_problems(const Arguments& arguments);

}  // namespace dumpdiag::cli
