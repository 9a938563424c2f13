#pragma once

#include "dumpdiag/describe/thread_list.hpp"
#include "dumpdiag/describe/ticket_row.hpp"
#include "dumpdiag/redact/redactor.hpp"

// Rewrites results before any reporter sees them, so that no format can forget to. Statuses, causes, signatures, counts
// and ids stay as they are.
namespace dumpdiag::redact {

void rewrite(describe::Report& report, Redactor& redactor);
void rewrite(describe::ThreadList& listing, Redactor& redactor);
void rewrite(describe::TicketRow& row, Redactor& redactor);
void rewrite(std::vector<model::Warning>& warnings, Redactor& redactor);

}  // namespace dumpdiag::redact
