#pragma once

#include <string>

#include "dumpdiag/describe/census.hpp"
#include "dumpdiag/report/batch.hpp"
#include "dumpdiag/report/redactor.hpp"

// Rewrites results before any reporter sees them, so that no format can forget to. Statuses, causes, signatures, counts
// and ids stay as they are.
namespace dumpdiag::report {

void redact(describe::Report& report, Redactor& redactor);
void redact(describe::Census& census, Redactor& redactor);
void redact(TicketRow& row, Redactor& redactor);
void redact(std::vector<model::Warning>& warnings, Redactor& redactor);

/// From a ticket's line of JSONL, where its dumps are not at hand.
void learn_from_stored(const std::string& line, const model::NameMarker& marker, Redactor& redactor);

/// A ticket's line of JSONL. It may come from a later release, so the text of a field that is not known is rewritten
/// too.
std::string redacted_line(const std::string& line, Redactor& redactor);

}  // namespace dumpdiag::report
