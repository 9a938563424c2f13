#include <algorithm>
#include <array>
#include <ostream>
#include <unordered_map>

#include "dumpdiag/report/batch.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::report {
namespace {

/// Spreadsheets in East Asian locales take the full-width signs too.
constexpr std::array<std::string_view, 8> kFormulaSigns{"=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20"};

/// An import may trim spaces, and strips quotes.
bool starts_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(kFormulaSigns, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// An apostrophe makes a cell text. Where the list separator is ";", a cell also starts after each of those, whatever
/// the quotes say.
std::string without_formulas(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view cell = text.substr(0, std::min(text.find(';'), text.size() - 1) + 1);
    safe.append(starts_formula(cell) ? "'" : "").append(cell);
    text.remove_prefix(cell.size());
  }
  return safe;
}

/// As in RFC 4180. Tabs and line ends are spelled out beforehand, so a record is always one line.
std::string field(std::string_view text) {
  std::string safe = without_formulas(printable(text));
  if (safe.find_first_of(",;\"") == std::string::npos) return safe;
  std::string quoted = "\"";
  for (const char letter : safe) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

void write_record(std::ostream& out, std::initializer_list<std::string_view> fields) {
  for (const std::string_view& text : fields) out << (&text == fields.begin() ? "" : ",") << field(text);
  out << "\r\n";
}

}  // namespace

void write_csv(std::ostream& out, const Batch& batch) {
  std::unordered_map<std::string_view, std::string> tickets_with;
  for (const Problem& problem : batch.problems) {
    for (const std::string& signature : problem.signatures)
      tickets_with[signature] = std::to_string(problem.rows.size());
  }
  write_record(out, {"ticket", "status", "cause", "stage", "confidence", "summary", "signature", "signature_count",
                     "function", "dump_count", "known_note", "known_link", "also", "concerns"});
  for (const TicketRow& row : batch.rows) {
    const Known known = row.verdict.known.value_or(Known{});
    std::vector<std::string> also;
    for (const FindingRow& finding : row.also) {
      if (finding.is_problem()) also.push_back(also_text(row, finding));
    }
    std::vector<std::string_view> concerns;
    concerns.reserve(row.concerns.size());
    for (const describe::Concern& concern : row.concerns) concerns.push_back(model::word(concern.kind));
    write_record(
        out, {row.ticket, status_word(row), cause_text(row), row.verdict.stage, confidence_word(row), summary_text(row),
              row.verdict.signature, tickets_with[row.verdict.signature], row.verdict.where,
              std::to_string(row.dump_count), known.note, known.link, joined(also, " | "), joined(concerns, " ")});
  }
}

}  // namespace dumpdiag::report
