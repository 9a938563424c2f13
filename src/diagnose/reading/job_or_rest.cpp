#include <algorithm>

#include "diagnose/reading/stack.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Past a helper or two, a name such as "subscribe" or "load" is about something else than the wait.
constexpr std::size_t kNearSteps = 3;

/// What the names between a thread's wait and its entry say.
struct Path {
  std::size_t steps = 0;  ///< frames that neither wrap the wait nor only start things
  const Sign* word = nullptr;
  bool is_dispatched = false;
  bool starts_in_loop = true;  ///< its entry is named like one, or is not known
};

bool reads(const Reading& reading) {
  return is_one_of(reading.primitive, Primitive::SocketRead, Primitive::FileRead) || reading.is_opaque;
}

const Sign* word_at(const Stack& stack, std::uint32_t at, const Reading& reading, const Path& path) {
  // A client's own waits are for its call's answer, whatever they are named.
  const bool is_in_client = reading.far_end && !reading.outline.application.empty() && at < reading.outline.site();
  // Reading a request may take many layers.
  const bool is_near =
      path.steps < kNearSteps - 1 || (stack.has(at, Hint::Plumbing) && (reads(reading) || !path.is_dispatched));
  if (stack.has(at, Hint::Listen) && is_near && !(is_in_client && stack.has(at, Hint::Plumbing)))
    return &sign::kRestWord;
  const bool is_job =
      stack.has(at, Hint::Job) || stack.has(at, Hint::Handle) || stack.has(at, Hint::Retry) ||
      (path.steps < kNearSteps && reads(reading) && stack.has(at, Hint::Call) && !reading.outline.application.empty());
  return is_job ? &sign::kJobWord : nullptr;
}

Path path_of(const Stack& stack, const Reading& reading) {
  Path path;
  const Outline& outline = reading.outline;
  for (const auto at : outline.own) {
    if (at == outline.job().back() && !outline.hides_entry) {
      path.starts_in_loop = stack.has(at, Hint::Entry) || stack.has(at, Hint::Start);
      // An entry is named for all that its thread ever does, as a flusher is, which only a listener's name survives.
      if (path.word == nullptr && path.steps < kNearSteps && stack.has(at, Hint::Listen)) path.word = &sign::kRestWord;
      break;
    }
    if (at > outline.job().back()) break;
    if (path.word == nullptr) path.word = word_at(stack, at, reading, path);
    // To run a child is a step of the job.
    const bool only_starts = stack.has(at, Hint::Start) && reading.primitive != Primitive::Process;
    if (stack.has(at, Hint::Plumbing) || only_starts || at < outline.site()) continue;
    ++path.steps;
    path.is_dispatched = path.is_dispatched || stack.has(at, Hint::Dispatch);
  }
  return path;
}

bool is_work_in_itself(const Stack& stack, const Reading& reading, const Path& path) {
  switch (reading.awaited) {
    // C programs also park a thread on a mutex, in its own loop, to switch it off.
    case Awaited::Lock: return !stack.posture.is_native || reading.outline.depth > 1 || !path.starts_in_loop;
    case Awaited::Space:
    case Awaited::ClassInit:
    case Awaited::Load: return true;
    case Awaited::Resource: return reading.submission || (reading.in_library_wait && !reading.resource.empty());
    default:
      return is_one_of(reading.primitive, Primitive::SocketWrite, Primitive::Connect, Primitive::Disk,
                       Primitive::Dns) ||
             (reading.primitive == Primitive::Compute && !reading.is_opaque);
  }
}

bool is_inside_request(const Reading& reading) {
  const Outline& outline = reading.outline;
  if (outline.application.empty() && reading.awaited == Awaited::Item) return false;
  const bool handles_event = outline.loop && reading.primitive != Primitive::Select && !outline.application.empty() &&
                             outline.application.front() < outline.loop;
  return reading.in(Context::Request) || reading.in(Context::Job) || handles_event;
}

}  // namespace

void weigh_job_or_rest(const Stack& stack, Reading& reading) {
  Signs& signs = reading.signs;
  if (is_one_of(reading.awaited, Awaited::Task, Awaited::Work) ||
      is_one_of(reading.primitive, Primitive::None, Primitive::Accept))
    return signs.add(sign::kWaitsForWork);
  const Outline& outline = reading.outline;
  const Path path = path_of(stack, reading);
  reading.is_handling = std::ranges::any_of(
      outline.own, [&](std::uint32_t at) { return at >= outline.site() && stack.has(at, Hint::Handle); });
  reading.may_poll = std::ranges::any_of(
      outline.job(), [&](std::uint32_t at) { return stack.has(at, Hint::Listen) || stack.has(at, Hint::Take); });
  if (is_work_in_itself(stack, reading, path)) return signs.add(sign::kNobodyRestsHere);
  const bool is_inside = is_inside_request(reading);
  signs.add(sign::kInRequest, is_inside);
  if (reading.awaited == Awaited::Item) return signs.add(sign::kTakes);
  const bool calls_out = reading.far_end && !outline.application.empty();
  signs.add(sign::kSelects, reading.primitive == Primitive::Select);
  signs.add(sign::kShouldHaveEnded, stack.posture.is_overdue && reading.primitive != Primitive::Select);
  signs.add(sign::kInClient, calls_out);
  signs.add(sign::kOnChannel, reading.is_on_channel && !reading.far_end && !is_inside && !stack.posture.is_overdue);
  if (path.word != nullptr) signs.add(*path.word);
  if (is_inside || calls_out) return;
  const bool needs_others = is_one_of(reading.awaited, Awaited::Future, Awaited::Signal, Awaited::Resource);
  signs.add(sign::kAwaitsResult,
            is_one_of(reading.awaited, Awaited::Future, Awaited::Resource) || reading.primitive == Primitive::Process);
  signs.add(sign::kInTask, needs_others && reading.in(Context::Task) && !reading.in(Context::Scheduled));
  // A loop may count its jobs with a semaphore, or await a future that is its signal to stop.
  const bool is_no_loop = (reading.awaited == Awaited::Future && reading.in(Context::Task)) ||
                          (reading.awaited == Awaited::Resource && !path.starts_in_loop);
  signs.add(sign::kOwnLoop, path.steps == 0 && !is_no_loop && path.word != &sign::kJobWord);
  signs.add(sign::kLibrarysOwn, outline.application.empty());
  // Event loops are dispatched, and deep, too.
  if (reading.primitive == Primitive::Select && path.word != &sign::kJobWord) return;
  signs.add(sign::kDispatched, path.is_dispatched || (reading.is_handling && path.steps > 0));
  signs.add(sign::kReads, reading.primitive == Primitive::SocketRead);
  signs.add(sign::kManySteps, path.steps >= kNearSteps);
}

}  // namespace dumpdiag::diagnose
