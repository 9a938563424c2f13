#pragma once

#include <string>

#include "dumpdiag/redact/redactor.hpp"

namespace dumpdiag::triage {

/// From a ticket's line of JSONL, where its dumps are not at hand.
void learn_from_stored(const std::string& line, const model::NameMarker& marker, redact::Redactor& redactor);

/// A ticket's line of JSONL. It may come from a later release, so the text of a field that is not known is rewritten
/// too.
std::string redacted_line(const std::string& line, redact::Redactor& redactor);

}  // namespace dumpdiag::triage
