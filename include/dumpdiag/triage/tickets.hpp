#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "dumpdiag/parse/read.hpp"
#include "dumpdiag/rules/rule_book.hpp"
#include "dumpdiag/triage/known.hpp"
#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::triage {

/// The paths in the file `path`, one to a line. Throws `BatchError`.
std::vector<std::string> read_ticket_list(const std::string& path);

/// What every ticket of a batch is examined with.
struct Settings {
  parse::ReadOptions reading{};  ///< its limits hold for each ticket
  KnownProblems known{};
  bool wants_lines = false;
  std::string tool_version{};
  model::NameMarker marker{};  ///< given if the results are to be redacted, and so need the tickets' secrets
};

/// Reads and diagnoses one ticket. Whatever goes wrong becomes the result's error. Many threads may call it at once.
Result examine(const std::string& ticket, const rules::RuleBook& book, const Settings& settings);

/// Does `work` for each number below `count`, on `jobs` threads. The calling thread gets the results in order, and is
/// told whenever more are finished. Work runs only a bounded way ahead of `take`. An exception from any of the three
/// ends the run, and is passed on.
void run_in_order(std::size_t count, std::size_t jobs, const std::function<Result(std::size_t)>& work,
                  const std::function<void(Result)>& take, const std::function<void(std::size_t)>& on_finished);

/// How many results for each job may wait for an earlier one. It keeps the cores busy behind a ticket many times the
/// usual size, and a result is only some kilobytes.
inline constexpr std::size_t kWindowPerJob = 64;

}  // namespace dumpdiag::triage
