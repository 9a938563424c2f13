#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/redaction.hpp"
#include "dumpdiag/describe/describe.hpp"
#include "dumpdiag/report/html.hpp"
#include "dumpdiag/report/json.hpp"
#include "dumpdiag/report/markdown.hpp"

namespace dumpdiag::cli {
namespace {

/// Taking a large result apart takes time, and the process is about to end.
template <typename Result>
Result* keep_until_exit(Result result) {
  static Result* volatile kept = nullptr;  // Where a leak checker finds it.
  kept = new Result(std::move(result));
  return kept;
}

}  // namespace

Exit analyze(const Arguments& arguments) {
  refuse_to_overwrite_input(arguments);
  const Input& input = *keep_until_exit(read_input(arguments));
  describe::Report& report = *keep_until_exit(describe::report_on(input.recording, input.book));
  redact(arguments, report);
  print_warnings(report.warnings);
  write_output(arguments, [&](std::ostream& out) {
    if (arguments.format == "json") {
      report::write_json(out, report, DUMPDIAG_VERSION);
    } else if (arguments.format == "markdown") {
      report::write_markdown(out, report, arguments.verbose, DUMPDIAG_VERSION);
    } else if (arguments.format == "html") {
      describe::Census census = describe::take_census(input.recording, input.book);
      redact(arguments, census);
      report::write_html(out, report, census, DUMPDIAG_VERSION);
    } else {
      report::write_text(out, report, text_options(arguments));
    }
  });
  const bool matches = describe::has_status(report, arguments.fail_on, arguments.min_confidence) ||
                       describe::has_concern(report, arguments.fail_on_concerns);
  return matches ? Exit::Matched : Exit::Done;
}

void add_report_options(Options& command, Arguments& arguments) {
  add_formats(command, arguments, {"text", "json", "markdown", "html"});
  command.flag({"-v,--verbose", "", "Add every finding, the culprits' stacks and every stage"}, arguments.verbose);
  add_color(command, arguments);
  add_redact(command, arguments);
  add_fail_on(command, arguments);
  add_rule_options(command, arguments);
}

void add_analyze(Options& program, Arguments& arguments) {
  Options command = program.command("analyze", "Say which stage is the bottleneck, why, and what to do",
                                    [&] { return analyze(arguments); });
  add_input(command, arguments);
  add_output(command, arguments);
  add_report_options(command, arguments);
}

}  // namespace dumpdiag::cli
