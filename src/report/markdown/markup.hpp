#pragma once

#include <span>
#include <string>
#include <string_view>

#include "dumpdiag/describe/sentence.hpp"

// Any text as Markdown that shows just that text. Whatever could mean something goes in a code span: backslashes would
// clutter a ticket that shows the source, and do not stop a tracker from making links, mentions and emoji.
namespace dumpdiag::report::markdown {

std::string code(std::string_view text);
/// A sentence, with its names and settings as code.
std::string prose(const describe::Sentence& sentence);
/// Markdown from the two above, for a cell of a table.
std::string cell(std::string_view markdown);
/// A fenced block, with its closing line feed.
std::string block(std::span<const std::string> lines);

}  // namespace dumpdiag::report::markdown
