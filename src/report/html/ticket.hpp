#pragma once

#include <string_view>

namespace dumpdiag::report::html {

class Markup;

/// A ticket's chain, advice, evidence and warnings, from its line of JSONL. Any release may have written the line, so
/// what is missing or of another type is left out.
void write_ticket_details(Markup& html, std::string_view line);

}  // namespace dumpdiag::report::html
