#pragma once

#include <string>
#include <vector>

#include "cli/common/options.hpp"
#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/diagnose/scope.hpp"
#include "dumpdiag/parse/read.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::cli {

/// The options that commands share. Each looks at those that it has.
struct Arguments {
  std::vector<std::string> paths{};
  std::vector<std::string> baseline{};
  std::vector<std::string> known{};
  diagnose::Scope scope{};  ///< without its baseline
  parse::ReadOptions reading{};
  rules::RuleOptions rules{};
  std::string format = "text";
  bool is_format_given = false;
  std::string output{};  ///< empty for standard output
  std::string color = "auto";
  bool verbose = false;
  bool redact = false;
  std::vector<describe::Status> fail_on{};
  std::vector<describe::ConcernKind> fail_on_concerns{};
  bool fail_on_error = false;
  describe::Confidence min_confidence = describe::Confidence::Low;
};

/// PATH... and --max-expanded
void add_input(Options& command, Arguments& arguments);
/// --max-expanded
void add_input_limit(Options& command, Arguments& arguments);
/// --format and --json
void add_formats(Options& command, Arguments& arguments, const Options::Choices& formats);
/// -o
/// Unless a format is given, a name that ends in .html or .md chooses that one, if it is among `formats`.
void add_output(Options& command, Arguments& arguments, const Options::Choices& formats = {});
/// --color
void add_color(Options& command, Arguments& arguments);
/// --fail-on and --min-confidence. A concern's kind counts as a status, and in a batch "error" does too.
void add_fail_on(Options& command, Arguments& arguments, bool is_batch = false);
/// Whether the report has what --fail-on asks for.
bool is_failure(const Arguments& arguments, const describe::Report& report);
/// --known
void add_known(Options& command, Arguments& arguments);
/// --rules, --disable-pack and --set
void add_rule_options(Options& command, Arguments& arguments);

}  // namespace dumpdiag::cli
