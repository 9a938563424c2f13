#include <algorithm>

#include "diagnose/reading/stack.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Holding says something about the code that runs inside it, but not about getting there.
rules::Flags<Context> contexts_at(const rules::Meaning& meaning, bool has_application_inside) {
  if (has_application_inside || !meaning.contexts.has(Context::Holding)) return meaning.contexts;
  return {};
}

/// The outermost of `frames` that is inside all those that only launch a thread or a child.
std::optional<std::uint32_t> inside_launchers(const Stack& stack, std::span<const std::uint32_t> frames) {
  if (frames.empty()) return std::nullopt;
  // What only wraps a wait is nobody's entry.
  const auto innermost = std::find_if(frames.begin(), frames.end() - 1, [&](std::uint32_t at) {
    return !stack.has(at, Hint::Plumbing) || stack.has(at, Hint::Entry);
  });
  return *(std::find_if(innermost + 1, frames.end(), [&](std::uint32_t at) { return stack.has(at, Hint::Launch); }) -
           1);
}

/// In a stripped program the outermost name is seldom the entry. One frame without a name may be a C++ library's.
bool has_hidden_callers(const Stack& stack, std::uint32_t at) {
  return stack.posture.names_libc && at + 2 < stack.frames.size() && !stack.has(at, Hint::Entry) &&
         stack.function(at + 1) == "??" && stack.function(at + 2) == "??";
}

bool only_waits(const Stack& stack, std::uint32_t at) {
  const auto says = [&](Hint hint) { return stack.has(at, hint); };
  return says(Hint::Plumbing) &&
         std::ranges::none_of(std::array{Hint::Input, Hint::Take, Hint::Put, Hint::Listen, Hint::Job}, says);
}

}  // namespace

Outline outline_of(const Stack& stack) {
  Outline outline;
  outline.own.reserve(stack.frames.size());
  for (std::uint32_t i = 0; i < stack.frames.size(); ++i) {
    const rules::Meaning& meaning = stack.meanings[i];
    const bool has_application_inside = !outline.application.empty();
    outline.contexts.add(contexts_at(meaning, has_application_inside));
    if (!outline.test && has_application_inside && meaning.contexts.has(Context::Job))
      outline.test = outline.application.back();
    if (!outline.loop && meaning.contexts.has(Context::EventLoop)) outline.loop = i;
    if (meaning.label != nullptr && has_application_inside) outline.called_back_by = *meaning.label;
    if (meaning.code == rules::Code::Runtime || model::is_synthetic(stack.function(i))) continue;
    const auto function_at = [&](std::uint32_t at) { return stack.symbols.frame(stack.frames[at]).function; };
    if (!outline.own.empty() && function_at(outline.own.back()) == function_at(i)) continue;
    outline.own.push_back(i);
    outline.sounds_like_loop = outline.sounds_like_loop || (stack.posture.is_native && stack.has(i, Hint::Loop));
    if (meaning.is_application()) outline.application.push_back(i);
  }
  outline.start = inside_launchers(stack, outline.own);
  outline.entry = inside_launchers(stack, outline.code());
  for (const auto at : outline.code()) {
    ++outline.depth;
    if (at == outline.entry || (stack.has(at, Hint::Entry) && !stack.has(at, Hint::Plumbing))) break;
  }
  outline.hides_entry = outline.depth > 0 && has_hidden_callers(stack, outline.job().back());
  while (stack.posture.is_native && outline.wrappers + 1 < outline.depth &&
         only_waits(stack, outline.code()[outline.wrappers]))
    ++outline.wrappers;
  return outline;
}

Reading read_stack(const Posture& posture, const rules::Facts& facts, const model::Symbols& symbols) {
  const Stack stack{posture, symbols, symbols.stack(posture.stack), facts.meanings(posture.stack),
                    facts.reason_meaning(posture.reason)};
  Reading reading{.stack = posture.stack, .outline = outline_of(stack)};
  // A forced dump calls the VM's own threads blocked, without a frame or a lock.
  if (!stack.frames.empty() || (posture.state == model::State::Blocked && posture.blocker))
    read_operation(stack, reading);
  weigh_job_or_rest(stack, reading);
  if (reading.is_on_channel && reading.awaited == Awaited::Condition && reading.at_rest())
    reading.awaited = Awaited::Item;
  return reading;
}

}  // namespace dumpdiag::diagnose
