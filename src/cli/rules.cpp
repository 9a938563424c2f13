#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/common/output.hpp"
#include "dumpdiag/authoring/output.hpp"

namespace dumpdiag::cli {
namespace {

template <typename Result>
void print(const Arguments& arguments, const Result& result) {
  write_output(arguments, [&](std::ostream& out) {
    if (arguments.format == "json") {
      authoring::write_json(out, result);
    } else {
      authoring::write_text(out, result, text_options(arguments));
    }
  });
}

/// The packs of a run, and those that its operands choose: a path adds its packs, and anything else is a name.
struct Chosen {
  rules::RuleBook book;
  std::vector<std::string> names;
};

Chosen choose_packs(const Arguments& arguments) {
  rules::RuleOptions options = arguments.rules;
  std::vector<std::string> names;
  for (const auto& operand : arguments.paths) {
    if (operand.find_first_of("./") == std::string::npos) {
      names.push_back(operand);
      continue;
    }
    options.paths.push_back(operand);
    for (const auto& pack : rules::read_packs({operand})) names.push_back(pack.name);
  }
  return {rules::load_rules(options), names};
}

Exit list(const Arguments& arguments) {
  print(arguments, rules::load_rules(arguments.rules));
  return Exit::Done;
}

Exit show(const Arguments& arguments) {
  const auto [book, names] = choose_packs(arguments);
  if (names.size() != 1) throw Failure(Exit::Usage, "usage", "give one pack; see dumpdiag rules show --help");
  const rules::Pack& pack = rules::pack_named(book, names.front());
  if (arguments.format == "source") {
    write_output(arguments, [&](std::ostream& out) { out << pack.text; });
  } else {
    print(arguments, pack);
  }
  return Exit::Done;
}

Exit check(const Arguments& arguments) {
  const auto packs = rules::read_packs(arguments.paths);
  std::vector<authoring::Checked> checked;
  checked.reserve(packs.size());
  for (const auto& pack : packs) checked.push_back({&pack, rules::review(pack)});
  print(arguments, checked);
  return Exit::Done;
}

Exit test(const Arguments& arguments) {
  auto [book, names] = choose_packs(arguments);
  if (names.empty()) std::ranges::transform(book.packs(), std::back_inserter(names), &rules::Pack::name);
  std::vector<authoring::Trial> trials;
  trials.reserve(names.size());
  for (const auto& name : names) trials.push_back(authoring::try_examples(rules::pack_named(book, name), book));
  print(arguments, trials);
  const bool ran_none = std::ranges::all_of(trials, [](const auto& trial) { return trial.examples.empty(); });
  return ran_none || std::ranges::any_of(trials, &authoring::Trial::failed) ? Exit::Matched : Exit::Done;
}

Exit explain(const Arguments& arguments, const std::optional<std::string>& thread) {
  refuse_to_overwrite_input(arguments);
  const rules::RuleBook book = rules::load_rules(arguments.rules);
  const model::Recording recording = parse::read_paths(arguments.paths, arguments.reading);
  describe::Explanation explanation;
  try {
    explanation = describe::explain(recording, book, thread);
  } catch (const std::invalid_argument& error) {
    throw Failure(Exit::Usage, "usage", std::string(error.what()) + "; dumpdiag threads --list --idle names them all");
  }
  print_warnings(explanation.warnings);
  print(arguments, explanation);
  return Exit::Done;
}

}  // namespace

void add_rules(Options& program, Arguments& arguments) {
  Options group = program.command("rules", "List, check and test rule packs, and see what they do");
  const auto add = [&](const std::string& name, const std::string& about,
                       const std::function<Exit(const Arguments&)>& action) {
    Options command = group.command(name, about, [&arguments, action] { return action(arguments); });
    add_formats(command, arguments, {"text", "json"});
    add_color(command, arguments);
    if (name != "check") add_rule_options(command, arguments);
    return command;
  };
  add("list", "List the packs", list);

  Options command = add("show", "Show a pack: its sources, values, stages and diagnoses", show);
  command.operands({"PACK", "", "A pack's name, or its file"}, arguments.paths);
  command.require("PACK");
  command.flag({"-v,--verbose", "", "Add its frame rules"}, arguments.verbose);
  command.shorthand({"--source", "", "Print its file, as a start for your own"}, "--format",
                    [&] { arguments.format = "source"; });

  command = add("check", "Find mistakes in packs", check);
  command.operands({"FILE", "", "Packs, or folders of them"}, arguments.paths);
  command.require("FILE");

  command = add("test", "Run the packs' examples", test);
  command.operands({"PACK", "", "Names, files or folders (default: every pack)"}, arguments.paths);
  command.flag({"-v,--verbose", "", "List the examples that pass too"}, arguments.verbose);

  const auto thread = std::make_shared<std::optional<std::string>>();
  command = add("explain", "Show how the verdict on some dumps is reached, and what each rule has to do with it",
                [thread](const Arguments& given) { return explain(given, *thread); });
  add_input(command, arguments);
  add_output(command, arguments);
  command.value(
      {"--thread", "THREAD", "Only this thread, by its name, id or a pattern, or a lock's threads by its address"},
      [thread](const std::string& name) { *thread = name; });
  command.flag({"-v,--verbose", "", "Show every stack, frame and rule"}, arguments.verbose);
}

}  // namespace dumpdiag::cli
