#include <fmt/format.h>
#include <unistd.h>

#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/triage/tickets.hpp"
#include "triage/text_file.hpp"

namespace dumpdiag::triage {
namespace {

/// No path is longer than this on Linux.
constexpr TextKind kList{
    .name = "a list of tickets, one to a line", .error_code = "bad-list", .longest_line = 4096, .has_paths = true};

}  // namespace

std::vector<std::string> read_ticket_list(const std::string& path) {
  std::vector<std::string> tickets;
  for_each_line_of_whole(path, kList, [&](const TextLine& line) {
    if (line.text.find('\0') != std::string_view::npos) {
      throw BatchError(
          kList.error_code,
          fmt::format("{}: this has a NUL byte; give one ticket to a line, as find -print does", line.place()));
    }
    const std::string_view trimmed = input::trim(line.text);
    if (trimmed.empty()) return;
    // Spaces around a pasted name are an accident, unless there is a file that has them.
    const std::string exact(line.text);
    tickets.emplace_back(trimmed == exact || ::access(exact.c_str(), F_OK) == 0 ? exact : trimmed);
  });
  return tickets;
}

}  // namespace dumpdiag::triage
