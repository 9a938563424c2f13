#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/common/capturing.hpp"
#include "cli/common/output.hpp"
#include "dumpdiag/capture/job.hpp"

namespace dumpdiag::cli {
namespace {

struct Job {
  std::vector<std::string> command{};
  std::chrono::milliseconds limit{};
  /// What has hung for minutes needs no long look.
  capture::Plan plan{.count = 3, .interval = std::chrono::seconds(2)};
};

void report_overdue(const capture::Capture& taken, Arguments arguments) {
  if (taken.files.empty()) {
    print_warnings(taken.warnings);
    return tell("no dump could be taken");
  }
  arguments.paths = taken.files;
  arguments.reading.earlier_warnings = taken.warnings;
  // Standard output is the command's.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  analyze(arguments);
  if (arguments.format == "text") tell("the dumps are in " + taken.folder);
}

Exit run_command(const Job& job, const Arguments& arguments) {
  // A bad pack should show now, and not after the time-out.
  rules::load_rules(arguments.rules);
  const capture::JobOutcome outcome = capture::run_job(job.command, job.limit, job.plan, tell);
  if (outcome.signal != 0) outcome.overdue ? end_interrupted(*outcome.overdue) : die_of(outcome.signal);
  if (!outcome.overdue) return static_cast<Exit>(outcome.exit_status);
  try {
    report_overdue(*outcome.overdue, arguments);
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
  }
  return Exit::TimedOut;
}

}  // namespace

void add_run(Options& program, Arguments& arguments) {
  const auto job = std::make_shared<Job>();
  Options command = program.command("run", "Run a command and, if it hangs, say where and end it",
                                    [job, &arguments] { return run_command(*job, arguments); });
  command.operands({"COMMAND", "", "The command and its arguments, after --"}, job->command);
  command.require("COMMAND");
  add_time_limit(command, {"--timeout", "TIME", "How long the command may run, such as 10m"}, job->limit);
  command.require("--timeout");
  add_series_options(command, job->plan);
  add_report_options(command, arguments);
}

}  // namespace dumpdiag::cli
