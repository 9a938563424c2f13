#include <charconv>

#include "cli/commands.hpp"
#include "cli/common/input.hpp"
#include "cli/common/output.hpp"
#include "cli/common/redaction.hpp"
#include "dumpdiag/describe/describe.hpp"
#include "dumpdiag/report/html.hpp"
#include "dumpdiag/report/json.hpp"
#include "dumpdiag/report/markdown.hpp"

namespace dumpdiag::cli {
namespace {

/// "9-15", "9-" or "9"
void read_range(std::string_view text, diagnose::Scope& scope) {
  const auto read = [](std::string_view digits, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    return error == std::errc{} && end == digits.end();
  };
  const std::string_view last = text.substr(text.find('-') + 1);
  if (!read(text.substr(0, text.find('-')), scope.first_dump) || (!last.empty() && !read(last, scope.last_dump)) ||
      scope.first_dump == 0 || scope.last_dump < scope.first_dump)
    throw std::invalid_argument("expected a range such as 9-15 or 9-, counting from 1");
}

/// The thread list is empty unless the format shows every thread.
std::pair<describe::Report, describe::ThreadList> results_for(const Arguments& arguments, const Input& input) {
  diagnose::Scope scope = arguments.scope;
  if (!arguments.baseline.empty()) scope.baseline = &input.baseline;
  try {
    if (arguments.format == "html") return describe::report_with_threads(input.recording, input.book, scope);
    return {describe::report_on(input.recording, input.book, scope), {}};
  } catch (const std::invalid_argument& error) {
    throw Failure(Exit::Usage, "usage", std::string("--dumps: ") + error.what());
  }
}

}  // namespace

Exit analyze(const Arguments& arguments) {
  check_input_paths(arguments);
  const triage::KnownProblems known = read_known_problems(arguments);
  const Input input = read_input(arguments);
  auto results = results_for(arguments, input);
  describe::Report& report = results.first;
  describe::ThreadList& listing = results.second;
  known.annotate(report);
  redact(arguments, report);
  redact(arguments, listing);
  print_warnings(report.warnings);
  write_output(arguments, [&](std::ostream& out) {
    if (arguments.format == "json") {
      report::write_json(out, report, DUMPDIAG_VERSION);
    } else if (arguments.format == "markdown") {
      report::write_markdown(out, report, arguments.verbose, DUMPDIAG_VERSION);
    } else if (arguments.format == "html") {
      report::write_html(out, report, listing, DUMPDIAG_VERSION);
    } else {
      report::write_text(out, report, text_options(arguments));
    }
  });
  return is_failure(arguments, report) ? Exit::Matched : Exit::Done;
}

void add_report_options(Options& command, Arguments& arguments) {
  add_formats(command, arguments, {"text", "json", "markdown", "html"});
  command.flag({"-v,--verbose", "", "Add every finding, the culprits' stacks and every stage"}, arguments.verbose);
  add_color(command, arguments);
  add_redact(command, arguments);
  add_rule_options(command, arguments);
}

void add_analyze(Options& program, Arguments& arguments) {
  Options command = program.command("analyze", "Say which stage is the bottleneck, why, and what to do",
                                    [&] { return analyze(arguments); });
  add_input(command, arguments);
  command.value({"--dumps", "FIRST-LAST", "Only these dumps of each process, counting from 1 in time order"},
                [&](const std::string& text) { read_range(text, arguments.scope); });
  command.list({"--baseline", "PATH", "Dumps of the same program when it was well, to compare with"},
               arguments.baseline);
  add_known(command, arguments);
  add_output(command, arguments, {"html", "markdown"});
  add_report_options(command, arguments);
  add_fail_on(command, arguments);
}

}  // namespace dumpdiag::cli
