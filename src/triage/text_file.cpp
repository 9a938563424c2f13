#include "triage/text_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/input/line_reader.hpp"
#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::triage {
namespace {

using Reason = input::Skipped::Reason;

void split(const std::string& source, input::ByteStream& bytes, const TextKind& kind,
           const std::function<void(const TextLine&)>& visit) {
  input::LineReader reader(bytes);
  std::string line;
  const auto finish = [&] {
    // Not only on the first line, since files get joined with cat.
    std::string_view text = input::without_byte_order_mark(line);
    if (text.ends_with('\r')) text.remove_suffix(1);
    visit({source, reader.number(), text});
    line.clear();
  };
  for (std::string_view piece; reader.next(piece);) {
    if (line.size() + piece.size() > kind.longest_line) {
      throw BatchError(kind.error_code,
                       fmt::format("{}: this line has more than {} bytes, too many for {}",
                                   TextLine{source, reader.number(), ""}.place(), kind.longest_line, kind.name));
    }
    line += kind.has_paths ? piece : reader.decoded(piece);
    if (reader.line_ended()) finish();
  }
  if (!line.empty()) finish();
}

[[noreturn]] void refuse(const input::Skipped& skipped, const TextKind& kind) {
  const char* reason = skipped.reason == Reason::Binary      ? "it is not lines of text"
                       : skipped.reason == Reason::Encrypted ? "it is encrypted"
                       : skipped.reason >= Reason::Damaged   ? "it is damaged"
                                                             : "it is unreadable";
  throw BatchError(kind.error_code, fmt::format("{}: cannot be read as {}: {}{}{}", name_of_source(skipped.source),
                                                kind.name, reason, skipped.detail.empty() ? "" : ": ", skipped.detail));
}

}  // namespace

std::string name_of_source(std::string_view path) { return path == "-" ? "standard input" : input::to_utf8(path); }

std::string TextLine::place() const { return fmt::format("{}:{}", name_of_source(source), number); }

std::vector<input::Skipped> for_each_line(const std::string& path, const TextKind& kind,
                                          const std::function<void(const TextLine&)>& visit) {
  if (struct stat status{}; !kind.may_be_folder && ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode))
    throw BatchError(kind.error_code, fmt::format("{}: this is a folder, not {}", name_of_source(path), kind.name));
  try {
    auto skipped = input::for_each_text(
        {path}, kind.reading.max_expanded_bytes,
        [&](const std::string& source, input::ByteStream& text) { split(source, text, kind, visit); });
    for (const input::Skipped& each : skipped) {
      if (each.reason != Reason::Empty && each.reason != Reason::Damaged) refuse(each, kind);
    }
    return skipped;
  } catch (const input::InputError& error) {
    throw BatchError(error.code(), error.what());
  }
}

void for_each_line_of_whole(const std::string& path, const TextKind& kind,
                            const std::function<void(const TextLine&)>& visit) {
  for (const input::Skipped& skipped : for_each_line(path, kind, visit)) {
    if (skipped.reason == Reason::Damaged) refuse(skipped, kind);
  }
}

}  // namespace dumpdiag::triage
