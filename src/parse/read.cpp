#include "dumpdiag/parse/read.hpp"

#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "dumpdiag/input/sources.hpp"
#include "parse/finding/read_ahead.hpp"
#include "parse/finding/scanner.hpp"
#include "parse/finding/skipped.hpp"

namespace dumpdiag::parse {
namespace {

/// A smaller file is read in about the time that it takes to start a thread and to merge what that found.
constexpr std::uint64_t kReadAheadBytes = std::uint64_t{1} << 20U;

/// An archive's members come in any order, but should give what the same files give in a folder.
template <typename Item>
void order_members_by_name(std::vector<Item>& items) {
  std::vector<Item> ordered;
  for (auto item = items.begin(); item != items.end();) {
    const std::string archive = item->source.substr(0, item->source.find('!') + 1);
    std::multimap<std::string, Item*, decltype(&input::natural_less)> members(input::natural_less);
    do {
      members.emplace(item->source, &*item);
      ++item;
    } while (item != items.end() && !archive.empty() && item->source.starts_with(archive));
    for (const auto& member : members) ordered.push_back(std::move(*member.second));
  }
  items = std::move(ordered);
}

/// A checksum does not say where the damage is, so any of these sources' dumps may lack a thread.
void distrust(const std::set<std::string, std::less<>>& corrupt, std::vector<model::Dump>& dumps) {
  for (model::Dump& dump : dumps) {
    for (std::string_view source = dump.source; !corrupt.empty(); source = source.substr(0, source.rfind('!'))) {
      if (corrupt.contains(source)) dump.complete = false;
      if (source.find('!') == std::string_view::npos) break;
    }
  }
}

/// Each dump of a captured series says the same of its process. A warning about a place in a file is never a repeat.
void drop_repeats(std::vector<model::Warning>& warnings) {
  std::set<std::string> said;
  std::erase_if(warnings, [&](const model::Warning& warning) {
    return warning.message.starts_with(warning.source + ": ") &&
           !said.insert(warning.message.substr(warning.source.size())).second;
  });
}

/// A log can hold hundreds of excerpts. The first few of each kind are named, and the rest are counted.
void shorten(std::vector<model::Warning>& warnings) {
  constexpr std::size_t kMaxOfAKind = 3;
  std::map<std::string, std::size_t> counts;
  std::erase_if(warnings, [&](const model::Warning& warning) { return ++counts[warning.code] > kMaxOfAKind; });
  for (model::Warning& last : std::views::reverse(warnings)) {
    const std::size_t count = std::exchange(counts[last.code], 0);
    if (count > kMaxOfAKind) last.message += " (and " + std::to_string(count - kMaxOfAKind) + " more like it)";
  }
}

}  // namespace

model::Recording read_paths(const std::vector<std::string>& paths, const ReadOptions& options) {
  ParsedInput parsed;
  SkippedSources skipped;
  ReadAhead ahead(options.files_ahead > 0 ? input::large_files(paths, kReadAheadBytes) : std::vector<std::string>(),
                  options.files_ahead);
  const auto scan = [&](const std::string& source, input::ByteStream& text) {
    const std::optional<Yield> taken = ahead.take(source, parsed);
    const Yield yield = taken ? *taken : scan_text(source, text, parsed);
    if (yield == Yield::Nothing) skipped.add_without_dump(source, "text with no thread dump in a known format");
    if (yield == Yield::BannerOnly) skipped.add_without_dump(source, "a dump's heading, but no threads");
  };
  std::set<std::string, std::less<>> corrupt;
  try {
    for (const input::Skipped& source : input::for_each_text(paths, options.max_expanded_bytes, scan)) {
      skipped.add(source);
      if (source.reason == input::Skipped::Reason::Corrupt) corrupt.insert(input::to_utf8(source.source));
    }
  } catch (const input::InputError& error) {
    throw ReadError(error.code(), error.what());
  }

  model::Recording& recording = parsed.recording;
  if (recording.dumps.empty()) {
    // With no dump to be about, a warning says why none was taken.
    if (!recording.warnings.empty()) throw ReadError("no-dump", recording.warnings.front().message);
    if (!parsed.cpu_tables.empty()) skipped.add_without_dump(parsed.cpu_tables.front().source, "CPU figures only");
    throw ReadError("no-dump", skipped.explain_no_dump(paths));
  }
  join_pieces(parsed.pieces, recording);
  distrust(corrupt, recording.dumps);
  drop_repeats(recording.warnings);
  shorten(recording.warnings);
  recording.warnings.insert(recording.warnings.begin(), options.earlier_warnings.begin(),
                            options.earlier_warnings.end());
  order_members_by_name(recording.dumps);
  order_members_by_name(parsed.cpu_tables);
  join_cpu_tables(parsed.cpu_tables, recording);
  for (model::Warning& warning : skipped.warnings()) recording.warnings.push_back(std::move(warning));
  return std::move(recording);
}

}  // namespace dumpdiag::parse
