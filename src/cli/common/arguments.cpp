#include "cli/common/arguments.hpp"

namespace dumpdiag::cli {
namespace {

template <typename Enum>
Options::Choices words_of() {
  const auto& words = model::Vocabulary<Enum>::kWords;
  return {words.begin(), words.end()};
}

}  // namespace

void add_input(Options& command, Arguments& arguments) {
  command.operands({"PATH", "", "Dump files, folders or archives, or - for standard input"}, arguments.paths);
  command.require("PATH");
  add_input_limit(command, arguments);
}

void add_input_limit(Options& command, Arguments& arguments) {
  command.size({"--max-expanded", "SIZE", "How much may be unpacked from archives (default: 4G)"},
               arguments.reading.max_expanded_bytes);
}

void add_formats(Options& command, Arguments& arguments, const Options::Choices& formats) {
  const auto take = [&](const std::string& format) {
    arguments.format = format;
    arguments.is_format_given = true;
  };
  command.value({"--format", "FORMAT", "The report's format (default: text)"}, take, formats);
  command.shorthand({"--json", "", "The same as --format json"}, "--format", [take] { take("json"); });
}

void add_output(Options& command, Arguments& arguments, const Options::Choices& formats) {
  const auto take = [&arguments, formats](const std::string& path) {
    arguments.output = path == "-" ? "" : path;
    const std::string_view named = path.ends_with(".html") ? "html" : path.ends_with(".md") ? "markdown" : "";
    if (!arguments.is_format_given && std::ranges::count(formats, named) > 0) arguments.format = named;
  };
  command.value({"-o,--output", "FILE",
                 formats.empty() ? "Write the report to this file"
                                 : "Write the report to this file, whose ending may choose the format"},
                take);
}

void add_color(Options& command, Arguments& arguments) {
  command.text({"--color", "WHEN", "When to use colour (default: auto)"}, arguments.color, {"auto", "always", "never"});
}

void add_fail_on(Options& command, Arguments& arguments, bool is_batch) {
  auto statuses = words_of<describe::Status>();
  std::ranges::copy(words_of<describe::ConcernKind>(), std::back_inserter(statuses));
  if (is_batch) statuses.emplace_back("error");
  const auto take_status = [&](const std::string& word) {
    if (const auto status = model::from_word<describe::Status>(word)) {
      arguments.fail_on.push_back(*status);
    } else if (const auto kind = model::from_word<describe::ConcernKind>(word)) {
      arguments.fail_on_concerns.push_back(*kind);
    } else {
      arguments.fail_on_error = true;
    }
  };
  command.words({"--fail-on", "STATUS", "Exit with 1 on these statuses, separated by commas"}, take_status, statuses);
  command.value(
      {"--min-confidence", "LEVEL", "The least that --fail-on counts (default: low)"},
      [&](const std::string& word) { arguments.min_confidence = *model::from_word<describe::Confidence>(word); },
      words_of<describe::Confidence>());
}

bool is_failure(const Arguments& arguments, const describe::Report& report) {
  return describe::has_status(report, arguments.fail_on, arguments.min_confidence) ||
         describe::has_concern(report, arguments.fail_on_concerns);
}

void add_known(Options& command, Arguments& arguments) {
  command.list({"--known", "FILE", "Notes and links for problems that have been seen before"}, arguments.known);
}

void add_rule_options(Options& command, Arguments& arguments) {
  command.list({"--rules", "PATH", "Add a rule pack, or a folder of them"}, arguments.rules.paths);
  command.list({"--disable-pack", "NAME", "Leave a pack out"}, arguments.rules.disabled);
  command.list({"--set", "PACK.VALUE=X", "Change one of a pack's values"}, arguments.rules.settings);
}

}  // namespace dumpdiag::cli
