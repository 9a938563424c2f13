#pragma once

#include <iosfwd>
#include <vector>

#include "dumpdiag/authoring/trial.hpp"
#include "dumpdiag/describe/explanation.hpp"
#include "dumpdiag/report/text.hpp"

// What the `rules` commands print. docs/reference/json.md describes the JSON.
namespace dumpdiag::authoring {

/// A pack that has no errors.
struct Checked {
  const rules::Pack* pack = nullptr;
  std::vector<std::string> warnings{};
};

void write_text(std::ostream& out, const rules::RuleBook& book, const report::TextOptions& options);
void write_text(std::ostream& out, const rules::Pack& pack, const report::TextOptions& options);
void write_text(std::ostream& out, const std::vector<Checked>& packs, const report::TextOptions& options);
void write_text(std::ostream& out, const std::vector<Trial>& trials, const report::TextOptions& options);
void write_text(std::ostream& out, const describe::Explanation& explanation, const report::TextOptions& options);

void write_json(std::ostream& out, const rules::RuleBook& book);
void write_json(std::ostream& out, const rules::Pack& pack);
void write_json(std::ostream& out, const std::vector<Checked>& packs);
void write_json(std::ostream& out, const std::vector<Trial>& trials);
void write_json(std::ostream& out, const describe::Explanation& explanation);

}  // namespace dumpdiag::authoring
