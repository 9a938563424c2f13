#include "parse/go/call_cache.hpp"

#include "parse/go/grammar.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::go {
namespace {

/// If `text` starts with a whole line that starts with `start`, removes the line and gives the rest of it.
inline std::optional<std::string_view> take_line_after(std::string_view& text, std::string_view start) {
  // Names and paths begin alike, and differ at their ends.
  if (text.size() <= start.size() || start.empty() || text[start.size() - 1] != start.back() ||
      !text.starts_with(start))
    return std::nullopt;
  const std::size_t end = text[start.size()] == '\n' ? start.size() : text.find('\n', start.size());
  if (end == kNowhere) return std::nullopt;
  std::string_view rest(text.data() + start.size(), end - start.size());
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  text.remove_prefix(end + 1);
  return rest;
}

}  // namespace

Call CallCache::find(std::string_view head, std::string_view place) {
  const std::size_t hash = std::hash<std::string_view>()(place) + std::hash<std::string_view>()(head);
  std::optional<std::uint32_t> found = by_text_.find(
      hash, [&](std::uint32_t entry) { return entries_[entry].place == place && entries_[entry].head == head; });
  if (!found) {
    found = static_cast<std::uint32_t>(entries_.size());
    by_text_.add(hash, *found);
    const model::FrameId frame = add_frame(trim(head), trim(place), symbols_);
    entries_.push_back({.head = std::string(head),
                        .place = std::string(place),
                        .call = {frame, role_of(symbols_.function(frame)), trim(head).starts_with(kCreatedBy)}});
  }
  auto& callers = entries_[last_].callers;
  if (std::ranges::find(callers, *found) == callers.end()) {
    std::shift_right(callers.begin(), callers.end(), 1);
    callers.front() = *found;
  }
  last_ = *found;
  return entries_[last_].call;
}

std::optional<Call> CallCache::take_expected(input::Lines& lines) {
  const std::string_view ahead = lines.verbatim_ahead();
  for (const std::uint32_t caller : entries_[last_].callers) {
    if (caller == 0) break;
    const Entry& entry = entries_[caller];
    std::string_view text = ahead;
    const auto arguments = take_line_after(text, entry.head);
    if (!arguments) continue;
    const bool is_whole =
        entry.call.is_creator ? arguments->empty() || arguments->starts_with(kInGoroutine) : arguments->ends_with(')');
    const auto pointers = is_whole ? take_line_after(text, entry.place) : std::nullopt;
    if (!pointers || (!pointers->empty() && !pointers->starts_with(kFramePointer))) continue;
    lines.pass_ahead(ahead.size() - text.size(), 2);
    last_ = caller;
    return Call{entry.call.frame, entry.call.role, entry.call.is_creator, *arguments};
  }
  return std::nullopt;
}

}  // namespace dumpdiag::parse::go
