#pragma once

#include <string>
#include <string_view>

namespace dumpdiag::input {

/// A quick test that passes every line which `strip_markup` would change. `line` is trimmed.
bool may_have_markup(std::string_view line);

/// Takes out what terminals, word processors and web pages add: colour codes, typographic spaces, quotes and dashes,
/// and HTML's tags and entities. Markup for a line break becomes "\n". `line` is valid UTF-8.
void strip_markup(std::string& line);

}  // namespace dumpdiag::input
