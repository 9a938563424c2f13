#pragma once

#include <string_view>

#include "dumpdiag/redact/secrets.hpp"

// Each adds the names that a text gives away to `names`.
namespace dumpdiag::redact {

void note_text(std::string_view text, const CodeNames& code, std::set<Secret>& names);
void note_thread_name(std::string_view name, const model::NameMarker& marker, const CodeNames& code,
                      std::set<Secret>& names);

}  // namespace dumpdiag::redact
