#include "cli/common/options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <map>

namespace dumpdiag::cli {
namespace {

using ChoicesByOption = std::map<const CLI::Option*, std::vector<std::string>>;

/// CLI11 reads "[a,b]" as a list, and has uses of its own for "{}", "%%" and "++". All of them can be paths, so such a
/// word goes through it behind this character.
constexpr char kShield = '\x1F';

std::string shielded(const std::string& word) {
  const bool is_special =
      word.starts_with('[') || word.starts_with(kShield) || word == "{}" || word == "%%" || word == "++";
  return is_special ? kShield + word : word;
}

std::string unshielded(const std::string& word) { return word.substr(word.starts_with(kShield) ? 1 : 0); }

void take_or_refuse(const Options::Take& take, const std::string& names, const std::string& text) {
  try {
    take(text);
  } catch (const std::invalid_argument& error) {
    throw CLI::ValidationError(names.substr(names.rfind(',') + 1), error.what());
  }
}

/// What the last of `words` may grow into.
std::vector<std::string> offers_for(const CLI::App* command, std::span<const char* const> words,
                                    const ChoicesByOption& choices) {
  std::vector<std::string> offers;
  const CLI::Option* option = nullptr;
  for (const std::string word : words.first(words.size() - 1)) {
    // Bash makes three words of --format=json.
    if (word == "=") continue;
    option = command->get_option_no_throw(word);
    const auto chosen = command->get_subcommands([&](const CLI::App* each) { return each->get_name() == word; });
    if (!chosen.empty()) command = chosen.front();
  }
  const std::string_view start = words.back() == std::string_view("=") ? "" : words.back();
  if (option != nullptr && option->get_expected_min() > 0) {
    if (choices.contains(option)) offers = choices.at(option);
  } else if (start.starts_with('-')) {
    for (const CLI::Option* each : command->get_options()) {
      for (const auto& name : each->get_lnames()) offers.push_back("--" + name);
    }
  } else {
    for (const CLI::App* each : command->get_subcommands({})) offers.push_back(each->get_name());
  }
  std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(start); });
  return offers;
}

}  // namespace

struct Options::Program {
  CLI::App app{"", "dumpdiag"};
  std::map<const CLI::App*, std::function<Exit()>> actions;
  ChoicesByOption choices;

  CLI::Option* described(CLI::Option* option, const Help& help, const Choices& allowed = {}) {
    if (!allowed.empty()) option->check(CLI::IsMember(choices[option] = {allowed.begin(), allowed.end()}));
    return (option->get_positional() && option->get_items_expected_max() > 1 ? option : option->transform(unshielded))
        ->type_name(help.value);
  }
};

Options::Options(const std::string& about, const std::string& version, const std::string& footer)
    : program_(std::make_shared<Program>()), app_(&program_->app) {
  app_->description(about)->footer(footer)->require_subcommand(0, 1)->set_version_flag("--version", version);
}

Options Options::command(const std::string& name, const std::string& about, std::function<Exit()> action) {
  CLI::App* added = app_->add_subcommand(name, about)->footer("");
  if (action) program_->actions.emplace(added, std::move(action));
  return {program_, added};
}

void Options::flag(const Help& help, bool& value) { app_->add_flag(help.names, value, help.text); }

void Options::shorthand(const Help& help, const std::string& of, std::function<void()> take) {
  app_->add_flag_callback(help.names, std::move(take), help.text)->excludes(of);
}

void Options::text(const Help& help, std::string& value, const Choices& choices) {
  program_->described(app_->add_option(help.names, value, help.text), help, choices);
}

void Options::value(const Help& help, Take take, const Choices& choices) {
  const auto checked = [take = std::move(take), names = help.names](const std::string& text) {
    take_or_refuse(take, names, text);
  };
  program_->described(app_->add_option_function<std::string>(help.names, checked, help.text), help, choices);
}

void Options::number(const Help& help, std::uint64_t& value, std::uint64_t least, std::uint64_t most) {
  this->value(help, [&value, least, most](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, value);
    if (read.ec != std::errc{} || read.ptr != end || value < least || value > most) {
      throw std::invalid_argument("expected a whole number from " + std::to_string(least) + " to " +
                                  std::to_string(most));
    }
  });
}

void Options::size(const Help& help, std::uint64_t& value) {
  program_->described(app_->add_option(help.names, value, help.text), help)
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      // Transforms run last to first, and the conversion would wrap a negative size round.
      ->transform([](const std::string& size) {
        if (size.find('-') != std::string::npos) throw CLI::ValidationError("a size cannot be negative");
        return size;
      });
}

void Options::list(const Help& help, std::vector<std::string>& values) {
  program_->described(app_->add_option(help.names, values, help.text), help)->allow_extra_args(false);
}

void Options::words(const Help& help, Take take, const Choices& choices) {
  const auto take_each = [take = std::move(take)](const std::vector<std::string>& given) {
    for (const auto& word : given) take(word);
  };
  program_
      ->described(app_->add_option_function<std::vector<std::string>>(help.names, take_each, help.text), help, choices)
      ->allow_extra_args(false)
      ->delimiter(',');
}

void Options::operands(const Help& help, std::vector<std::string>& values) {
  const auto take_each = [&values](const std::vector<std::string>& given) {
    for (const auto& word : given) values.push_back(unshielded(word));
  };
  program_->described(app_->add_option_function<std::vector<std::string>>(help.names, take_each, help.text), help);
}

void Options::require(const std::string& name) { app_->get_option(name)->required(); }

Exit Options::run(std::span<const char* const> words, const std::function<void()>& on_misuse) {
  // The shells' completions call this with the words so far.
  if (words.size() > 2 && words[1] == std::string_view("__complete")) {
    for (const auto& offer : offers_for(app_, words.subspan(2), program_->choices)) std::cout << offer << '\n';
    return Exit::Done;
  }
  std::string problem;
  try {
    std::vector<std::string> last_first;
    for (std::size_t place = words.size() - 1; place > 0; --place) last_first.push_back(shielded(words[place]));
    app_->parse(last_first);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return Exit::Done;
  } catch (const CLI::ParseError& error) {
    problem = error.what();
    std::erase(problem, kShield);
  }
  const CLI::App* chosen = app_;
  std::string command_line = app_->get_name();
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands().front();
    command_line += " " + chosen->get_name();
  }
  const auto action = program_->actions.find(chosen);
  if (problem.empty() && action != program_->actions.end()) return action->second();
  if (problem.empty()) {
    for (const CLI::App* each : chosen->get_subcommands({}))
      problem += (problem.empty() ? "give one of the commands " : ", ") + each->get_name();
  }
  on_misuse();
  throw Failure(Exit::Usage, "usage", problem + "; see " + command_line + " --help");
}

}  // namespace dumpdiag::cli
