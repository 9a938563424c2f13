#include <charconv>

#include "cli/commands.hpp"
#include "cli/common/capturing.hpp"
#include "dumpdiag/describe/describe.hpp"

namespace dumpdiag::cli {
namespace {

struct Request {
  capture::Plan plan{};
  std::string process{};
};

/// One or two dumps of a busy system often look like a stall, so a watch goes on past those.
bool shows_stall(const std::vector<std::string>& files, const rules::RuleBook& book) {
  constexpr std::size_t kEnoughToWatch = 3;
  const model::Recording recording = parse::read_paths(files);
  const describe::Finding verdict = describe::report_on(recording, book).verdict;
  return verdict.status >= describe::Status::Congested && verdict.confidence > describe::Confidence::Low &&
         (files.size() >= kEnoughToWatch || verdict.status == describe::Status::Deadlocked);
}

Exit run_capture(Request request, Arguments arguments) {
  // A bad pack should show now, and not after the series.
  const rules::RuleBook book = rules::load_rules(arguments.rules);
  if (request.plan.watch.count() > 0 && request.plan.count < 3)
    throw Failure(Exit::Usage, "usage", "--watch needs a --count of at least 3");
  capture::Capture taken;
  try {
    request.plan.pid = capture::find_pid(request.process);
    taken = capture::take_series(request.plan, tell, [&](const auto& files) { return shows_stall(files, book); });
  } catch (const capture::CaptureError& error) {
    throw Failure(Exit::Input, error.code(), error.what());
  }
  if (taken.signal != 0) end_interrupted(taken);
  arguments.paths = taken.files;
  arguments.reading.earlier_warnings = taken.warnings;
  return analyze(arguments);
}

}  // namespace

void add_capture(Options& program, Arguments& arguments) {
  const auto request = std::make_shared<Request>();
  capture::Plan& plan = request->plan;
  Options command = program.command("capture", "Take a series of dumps of a live process, and analyse it",
                                    [request, &arguments] { return run_capture(*request, arguments); });
  command.value({"PROCESS", "", "The id or name of a JVM or a native process on this machine"},
                [&process = request->process](const std::string& text) {
                  int pid = 0;
                  const auto read = std::from_chars(text.data(), text.data() + text.size(), pid);
                  if (read.ptr == text.data() + text.size() && pid < 1)
                    throw std::invalid_argument("expected an id or a name");
                  process = text;
                });
  command.require("PROCESS");
  add_series_options(command, plan);
  add_time_limit(command, {"--watch", "TIME", "Wait this long for a stall, keeping only the last dumps"}, plan.watch);
  command.text({"--tool", "TOOL", "What takes the dumps (default: the best at hand)"}, plan.tool,
               {capture::kToolNames.begin(), capture::kToolNames.end()});
  add_time_limit(command, {"--timeout", "TIME", "How long the tool may take for one dump (default: 60s)"},
                 plan.timeout);
  add_report_options(command, arguments);
  add_fail_on(command, arguments);
}

}  // namespace dumpdiag::cli
