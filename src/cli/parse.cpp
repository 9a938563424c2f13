#include "cli/commands.hpp"
#include "cli/common/output.hpp"
#include "dumpdiag/report/json.hpp"

namespace dumpdiag::cli {

namespace {

Exit print_model(const Arguments& arguments) {
  refuse_to_overwrite_input(arguments);
  const model::Recording recording = parse::read_paths(arguments.paths, arguments.reading);
  print_warnings(recording.warnings);
  write_output(arguments, [&](std::ostream& out) {
    if (arguments.format == "json") {
      report::write_json(out, recording);
    } else {
      report::write_text(out, recording);
    }
  });
  return Exit::Done;
}

}  // namespace

void add_parse(Options& program, Arguments& arguments) {
  Options command = program.command("parse", "Print the threads, frames and locks that were read",
                                    [&] { return print_model(arguments); });
  add_input(command, arguments);
  add_output(command, arguments);
  add_formats(command, arguments, {"text", "json"});
}

}  // namespace dumpdiag::cli
