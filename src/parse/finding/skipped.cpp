#include "parse/finding/skipped.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::parse {
namespace {

constexpr std::string_view kHarmless = "skipped";
/// Enough to recognise the files by, in a line or two.
constexpr std::size_t kMaxNames = 3;
/// Damage is described in the library's words, which can differ for every member of an archive.
constexpr std::size_t kMaxCauses = 5;

std::string name_some(const std::vector<std::string>& sources) {
  std::string names;
  for (std::size_t index = 0; index < std::min(sources.size(), kMaxNames); ++index) {
    names += (index == 0 ? "" : ", ") + (sources[index] == "-" ? "standard input" : input::to_utf8(sources[index]));
  }
  return sources.size() > kMaxNames ? fmt::format("{} and {} more", names, sources.size() - kMaxNames) : names;
}

}  // namespace

void SkippedSources::add(const input::Skipped& skipped) {
  using Reason = input::Skipped::Reason;
  const std::string detail = skipped.detail.empty() ? "" : ": " + input::to_utf8(skipped.detail);
  switch (skipped.reason) {
    case Reason::Empty: return add(kHarmless, "empty", skipped.source);
    case Reason::Binary: return add(kHarmless, "binary, not text" + detail, skipped.source);
    case Reason::Special: return add(kHarmless, "a pipe, socket or device", skipped.source);
    case Reason::NoDumpInside: return add(kHarmless, skipped.detail, skipped.source);
    case Reason::Document:
      return add("document", "an office document or PDF: copy the dump into a text file", skipped.source);
    case Reason::Corrupt: return add("damaged", "corrupt, so any of it may be wrong" + detail, skipped.source);
    case Reason::Unreadable: return add("unreadable", "unreadable" + detail, skipped.source);
    case Reason::Encrypted: return add("encrypted", "encrypted: unpack it with its password first", skipped.source);
    case Reason::Damaged: return add("damaged", "damaged archive" + detail, skipped.source);
  }
}

void SkippedSources::add_without_dump(const std::string& source, std::string_view cause) {
  add(kHarmless, std::string(cause), source);
}

void SkippedSources::add(std::string_view code, const std::string& cause, const std::string& source) {
  auto group = std::ranges::find(groups_, cause, &Group::cause);
  if (group == groups_.end() && code != kHarmless &&
      static_cast<std::size_t>(std::ranges::count(groups_, code, &Group::code)) == kMaxCauses) {
    group = std::ranges::find(groups_, code, &Group::code);
  }
  if (group == groups_.end()) group = groups_.insert(group, {code, cause, {}});
  group->sources.push_back(source);
}

std::string SkippedSources::list(std::string_view code) const {
  std::string text;
  for (const Group& group : groups_) {
    if (!code.empty() && group.code != code) continue;
    text += fmt::format("{}{} ({})", text.empty() ? "" : "; ", name_some(group.sources), group.cause);
  }
  return text;
}

std::vector<model::Warning> SkippedSources::warnings() const {
  std::vector<model::Warning> warnings;
  for (const Group& group : groups_) {
    const auto known = std::ranges::find(warnings, group.code, &model::Warning::code);
    if (known != warnings.end()) {
      known->source.clear();
      continue;
    }
    warnings.push_back({.code = std::string(group.code),
                        .message = (group.code == "damaged" ? "could not read all of " : "skipped ") + list(group.code),
                        .source = group.sources.size() == 1 ? input::to_utf8(group.sources.front()) : ""});
  }
  return warnings;
}

std::string SkippedSources::explain_no_dump(const std::vector<std::string>& paths) const {
  return fmt::format(
      "no thread dump found in {}. Take one with `jcmd PID Thread.print -l`, or save a Go "
      "program's /debug/pprof/goroutine?debug=2",
      groups_.empty() ? name_some(paths) + " (no files)" : list(""));
}

}  // namespace dumpdiag::parse
