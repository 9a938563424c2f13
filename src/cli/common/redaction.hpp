#pragma once

#include <string>
#include <string_view>

#include "cli/common/arguments.hpp"
#include "dumpdiag/redact/redact.hpp"

// --redact. Without that flag, the functions that take `arguments` change nothing.
namespace dumpdiag::cli {

void add_redact(Options& command, Arguments& arguments);

/// There is one, so that the report, the warnings and a closing error have the same placeholders. It is for the main
/// thread only.
redact::Redactor& redactor();

/// Learns what is private in a recording.
void learn_secrets(const Arguments& arguments, const model::Recording& recording, const rules::RuleBook& book);

template <typename Result>
void redact(const Arguments& arguments, Result& result) {
  if (arguments.redact) redact::rewrite(result, redactor());
}

std::string redacted(const Arguments& arguments, std::string_view message);

}  // namespace dumpdiag::cli
