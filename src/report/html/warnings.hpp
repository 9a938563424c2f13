#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "report/digest.hpp"

namespace dumpdiag::report::html {

class Markup;

/// Puts the warnings about the input beside the verdicts that they bear on.
class InputWarnings {
 public:
  explicit InputWarnings(const describe::Report& report);

  /// The first few: those about the process's own files, and then those about no process's.
  void write_beside(Markup& html, const describe::ProcessReport& process);
  /// All of them, if some did not fit beside a verdict.
  void write_rest(Markup& html) const;

 private:
  const std::vector<model::Warning>& all_;
  Places places_;
  std::map<std::string_view, std::vector<const model::Warning*>> by_file_;  ///< has every file with a dump
  std::vector<const model::Warning*> general_;
  bool has_rest_ = false;
};

}  // namespace dumpdiag::report::html
