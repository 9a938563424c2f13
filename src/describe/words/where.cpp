#include "describe/words/where.hpp"

#include <algorithm>

#include "describe/words/phrases.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

using rules::Context;
using rules::Hint;

/// The frames that may be named, innermost first. A filter or a thread factory is the application's too, but between it
/// and the work is a frame that runs whatever comes next.
std::span<const std::uint32_t> nameable_frames(const Process& process, const Reading& reading) {
  const diagnose::Outline& outline = reading.outline;
  const auto hands_over = [&](std::uint32_t at) {
    const auto contexts = process.facts().meaning(process.function_id(reading, at)).contexts;
    return contexts.has(Context::Task) || contexts.has(Context::Request) || contexts.has(Context::EventLoop);
  };
  const auto is_cut_off = [&] {
    for (std::uint32_t at = outline.own.front() + 1; at < outline.application.front(); ++at) {
      if (hands_over(at)) return true;
    }
    return false;
  };
  if (outline.application.empty() || !is_cut_off()) return outline.code().subspan(outline.wrappers);
  // A client library's insides are no news either.
  const auto outside = std::ranges::upper_bound(outline.own, reading.far_end ? reading.call : 0);
  return {reading.far_end && outside != outline.own.end() ? outside : outline.own.begin(), outline.own.end()};
}

/// By how many of a root's culprits' sightings have each reading.
std::map<const Reading*, std::size_t> readings_of(const Process& process, const Root& root) {
  std::map<const Reading*, std::size_t> counts;
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) ++counts[&process.reading({moment.dump, thread})];
  }
  return counts;
}

std::optional<StackFrame> caller_of(const Process& process, const Reading& reading, std::uint32_t site) {
  const auto own_class = model::outer_class_of(process.function(reading, site));
  if (!std::ranges::binary_search(reading.outline.code(), site)) return std::nullopt;
  for (const auto position : reading.outline.job()) {
    if (position > site && model::outer_class_of(process.function(reading, position)) != own_class)
      return frame_of(process.symbols(), process.symbols().stack(reading.stack)[position]);
  }
  return std::nullopt;
}

}  // namespace

StackFrame frame_of(const model::Symbols& symbols, model::FrameId id) {
  const model::Frame& frame = symbols.frame(id);
  return {std::string(symbols.text(frame.function)), std::string(symbols.text(frame.file)), frame.line};
}

std::optional<std::uint32_t> telling_frame(const Process& process, const Reading& reading) {
  if (reading.outline.own.empty()) return std::nullopt;
  const auto frames = nameable_frames(process, reading);
  const auto tells = [&](std::uint32_t at) {
    const auto hints = process.facts().meaning(process.function_id(reading, at)).hints;
    return reading.primitive != Primitive::Sleep || !hints.has(Hint::Plumbing) || !hints.has(Hint::Sleep);
  };
  const auto found = std::ranges::find_if(frames, tells);
  return found == frames.end() ? frames.front() : *found;
}

std::optional<std::uint32_t> telling_frame(const Process& process, const Root& root, Sighting example) {
  // Few stacks are deeper than this in the program's own code, and each step looks at every culprit's.
  constexpr std::size_t kMostSteps = 16;
  const Reading& reading = process.reading(example);
  if (root.cause != Cause::Cpu || reading.outline.own.empty()) return telling_frame(process, reading);
  const auto counts = readings_of(process, root);
  const auto frames = nameable_frames(process, reading);
  for (const auto at : frames.first(std::min(frames.size(), kMostSteps))) {
    std::ptrdiff_t lead = 0;
    for (const auto& [other, count] : counts)
      lead += (process.has_function(*other, process.function_id(reading, at)) ? 1 : -1) *
              static_cast<std::ptrdiff_t>(count);
    if (lead > 0) return at;
  }
  return frames.front();
}

std::string_view looping_call(const Process& process, const Root& root, Sighting example) {
  const Reading& reading = process.reading(example);
  if (root.cause != Cause::Cpu || process.dump(0).is_native || reading.outline.own.empty() ||
      reading.call >= reading.outline.own.front())
    return "";
  const auto counts = readings_of(process, root);
  const auto is_there = [&](const auto& entry) {
    return process.function_id(*entry.first, entry.first->call) == process.function_id(reading, reading.call);
  };
  const bool is_often = counts.size() > 1 || counts.begin()->second > 1 || reading.hints.has(Hint::Runaway);
  return is_often && std::ranges::all_of(counts, is_there) ? process.function(reading, reading.call) : "";
}

std::optional<Where> where_of(const Process& process, const Root& root, Sighting example) {
  const auto site = telling_frame(process, root, example);
  if (!site) return std::nullopt;
  const Reading& reading = process.reading(example);
  return Where{frame_of(process.symbols(), process.symbols().stack(reading.stack)[*site]), place_of(process, example),
               caller_of(process, reading, *site)};
}

}  // namespace dumpdiag::describe
