#include <algorithm>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/common/redaction.hpp"
#include "dumpdiag/report/json.hpp"
#include "dumpdiag/report/text.hpp"

namespace dumpdiag::cli {
namespace {

bool is_json(std::string_view format) { return format == "json" || format == "jsonl"; }

/// Wrong usage is reported in JSON too, although the options could not be parsed.
bool asks_for_json(std::span<const char* const> words) {
  constexpr std::string_view kJoined = "--format=";
  std::string_view previous;
  for (const std::string_view word : words) {
    if (word == "--") break;
    if (word == "--json" || (previous == "--format" && is_json(word)) ||
        (word.starts_with(kJoined) && is_json(word.substr(kJoined.size()))))
      return true;
    previous = word;
  }
  return false;
}

Exit run(std::span<const char* const> words) {
  Arguments arguments;
  const auto fail = [&](Exit exit, std::string_view code, const std::vector<std::string>& problems) {
    std::string message;
    for (const auto& original : problems) {
      const std::string problem = redacted(arguments, original);
      std::cerr << "dumpdiag: error: " << report::printable(problem) << '\n';
      message.append(message.empty() ? "" : "\n").append(problem);
    }
    if (is_json(arguments.format)) report::write_json_error(std::cout, code, message);
    return exit;
  };
  try {
    Options program("Finds the bottleneck in a series of thread dumps.", "dumpdiag " DUMPDIAG_VERSION,
                    "Example: dumpdiag analyze dump-1.txt dump-2.txt dump-3.txt");
    for (const auto add : {add_analyze, add_threads, add_triage, add_capture, add_run, add_rules, add_parse})
      add(program, arguments);
    return program.run(words, [&] {
      if (asks_for_json(words)) arguments.format = "json";
      arguments.redact = std::ranges::count(words, std::string_view("--redact")) > 0;
    });
  } catch (const Failure& failure) {
    return fail(failure.exit(), failure.code(), {failure.what()});
  } catch (const rules::PackError& error) {
    return fail(Exit::Usage, "bad-rule-pack", error.problems());
  } catch (const parse::ReadError& error) {
    return fail(Exit::Input, error.code(), {error.what()});
  } catch (const std::bad_alloc&) {
    return fail(Exit::Input, "out-of-memory", {"out of memory; try fewer dumps at a time"});
  } catch (const std::exception& error) {
    return fail(Exit::Input, "internal", {error.what()});
  }
}

}  // namespace
}  // namespace dumpdiag::cli

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  return static_cast<int>(dumpdiag::cli::run({argv, static_cast<std::size_t>(argc)}));
}
