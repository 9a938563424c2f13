#include "cli/common/input.hpp"

#include <algorithm>
#include <future>
#include <optional>
#include <thread>

#include "cli/common/output.hpp"
#include "cli/common/redaction.hpp"
#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::cli {
namespace {

/// One more file than there are cores is in hand, so that two cores share three dumps evenly.
std::size_t files_ahead() {
  constexpr std::size_t kRestOfUsualSeries = 4;
  const std::size_t cores = std::thread::hardware_concurrency();
  return cores > 1 ? std::min(cores, kRestOfUsualSeries) : 0;
}

}  // namespace

Input read_input(const Arguments& arguments) {
  const rules::RuleOptions& packs = arguments.rules;
  auto loading = std::async(std::launch::async | std::launch::deferred, [&] { return rules::load_rules(packs); });
  std::optional<rules::RuleBook> book;
  // The user's mistakes are reported before any time goes on the dumps.
  if (!packs.paths.empty() || !packs.settings.empty() || !packs.disabled.empty()) book = loading.get();

  parse::ReadOptions reading = arguments.reading;
  reading.files_ahead = files_ahead();
  model::Recording recording = parse::read_paths(arguments.paths, reading);
  Input input{book ? std::move(*book) : loading.get(), std::move(recording)};
  learn_secrets(arguments, input.recording, input.book);
  if (!arguments.baseline.empty()) {
    input.baseline = parse::read_paths(arguments.baseline, reading);
    learn_secrets(arguments, input.baseline, input.book);
  }
  return input;
}

void check_input_paths(Arguments arguments) {
  auto& paths = arguments.paths;
  for (const auto* more : {&arguments.baseline, &arguments.known})
    paths.insert(paths.end(), more->begin(), more->end());
  if (std::ranges::count(paths, "-") > 1)
    throw Failure(Exit::Usage, "usage", "standard input can be read only once, so give - only once");
  refuse_to_overwrite_input(arguments);
}

triage::KnownProblems read_known_problems(const Arguments& arguments) {
  try {
    return triage::read_known(arguments.known);
  } catch (const triage::BatchError& error) {
    // Like a rule pack, it is part of how the command was set up.
    throw Failure(Exit::Usage, "bad-known", error.what());
  }
}

}  // namespace dumpdiag::cli
