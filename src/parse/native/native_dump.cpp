#include "parse/native/native_dump.hpp"

#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "parse/native/readable_name.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

/// Joins a frame's parts into its key in the `FrameCache`. No line has it, so no other format's frame has that key.
constexpr char kJoint = '\n';

constexpr auto kOutermostFunctions =
    std::to_array<std::string_view>({"clone", "clone3", "start", "main", "start_thread", "thread_start"});

std::string_view take_part(std::string_view& key) {
  const std::string_view part = key.substr(0, key.find(kJoint));
  key.remove_prefix(std::min(part.size() + 1, key.size()));
  return part;
}

/// If `text` ends in ":12", removes that and gives "12".
std::string_view take_last_number(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == kNowhere || !is_number(text.substr(colon + 1))) return {};
  return std::exchange(text, text.substr(0, colon)).substr(colon + 1);
}

std::optional<model::FrameId> read_frame(std::string_view key, model::Symbols& symbols) {
  model::Frame frame{.address = to_integer(take_part(key)).value_or(0)};
  frame.function = symbols.add_text(readable_name(take_part(key)));
  const std::string_view module = before(take_part(key), " (deleted)");
  frame.module = symbols.add_text(module.substr(module.rfind('/') + 1));
  if (const std::string_view last = take_last_number(key); !last.empty()) {
    const std::string_view before_column = take_last_number(key);
    const std::uint64_t line = to_integer(before_column.empty() ? last : before_column).value_or(0);
    frame.line = line <= std::numeric_limits<std::uint32_t>::max() ? static_cast<std::uint32_t>(line) : 0;
    frame.file = symbols.add_text(key);
  }
  return symbols.add_frame(frame);
}

}  // namespace

bool is_source_place(std::string_view text) { return !take_last_number(text).empty() && !text.empty(); }

model::Lock native_lock(std::uint64_t address, model::Symbols& symbols) {
  std::array<char, 2 + 2 * sizeof address> text{'0', 'x'};
  const char* end = std::to_chars(text.data() + 2, text.data() + text.size(), address, 16).ptr;
  return {.id = symbols.add_text({text.data(), end})};
}

model::Thread& NativeDump::begin_thread(std::string_view name, std::string_view lwp, std::string_view number) {
  end_thread();
  note_line();
  builder_.dump().is_native = true;
  model::Thread& thread = builder_.begin_thread(name);
  thread.id = lwp.empty() ? number : lwp;
  thread.native_id = lwp;
  if (name.empty() && !lwp.empty()) {
    thread.name = "LWP " + thread.id;
    thread.named = false;
  }
  return thread;
}

model::FrameId NativeDump::add_frame(const FrameText& text, const Arguments& arguments) {
  key_.assign(text.address);
  for (const std::string_view part : {text.function, text.module, text.source}) (key_ += kJoint) += part;
  const model::FrameId frame = frames_.find(key_, read_frame).value_or(0);
  add_frame(frame, arguments);
  return frame;
}

void NativeDump::add_frame(model::FrameId frame, const Arguments& arguments) {
  const auto place = static_cast<std::uint32_t>(builder_.stack().size());
  builder_.add_frame(frame);
  deepest_ = std::max(deepest_, builder_.stack().size());
  if (arguments.object != 0) builder_.thread().objects.push_back({place, arguments.object});
  if (place < kInnermostFrames) innermost_.push_back({.arguments = arguments});
}

void NativeDump::end_thread() {
  if (!builder_.in_thread()) return;
  for (std::size_t place = 0; place < innermost_.size(); ++place) {
    innermost_[place].function = builder_.symbols().function(builder_.stack()[place]);
  }
  model::Thread& thread = builder_.thread();
  thread.stack_cut |= builder_.stack().empty();
  thread.descriptor = find_descriptor(innermost_);
  if (const auto awaited = find_awaited(innermost_)) {
    builder_.wait_for(awaited->kind, native_lock(awaited->address, builder_.symbols()));
  }
  innermost_.clear();
  builder_.end_thread();
}

/// A stack need not reach the start of its thread, so that is held against it only if every other one does.
bool NativeDump::last_stack_is_cut() const {
  const model::Symbols& symbols = builder_.symbols();
  const auto outermost = [&](const model::Thread& thread) {
    return thread.stack == 0 ? std::string_view() : symbols.function(symbols.stack(thread.stack).back());
  };
  const auto is_whole = [&](const model::Thread& thread) {
    return std::ranges::count(kOutermostFunctions, outermost(thread)) > 0;
  };
  const std::vector<model::Thread>& threads = builder_.dump().threads;
  const model::Thread& last = threads.back();
  if (is_whole(last)) return false;
  if (ends_in_mid_line_ || last.stack == 0) return true;
  return !last.stack_cut && outermost(last) != kUnknownFunction && threads.size() > 1 &&
         std::all_of(threads.begin(), threads.end() - 1, is_whole);
}

void NativeDump::finish() {
  end_thread();
  model::Dump& dump = builder_.dump();
  // A tool that may not attach can still list the threads.
  if (deepest_ == 0) dump.threads.clear();
  if (dump.threads.empty() || dump.complete == true || !last_stack_is_cut()) return;
  dump.complete = false;
  dump.threads.back().stack_cut = true;
}

void NativeDump::begin_next(std::uint64_t line) { restart({.line = line}); }

void NativeDump::discard_threads() {
  end_thread();
  model::Dump& dump = builder_.dump();
  dump.threads.clear();
  restart({.line = dump.line, .time = dump.time});
}

void NativeDump::restart(model::Dump heading) {
  heading.format = builder_.dump().format;
  heading.pid = builder_.dump().pid;
  builder_.end_dump();
  builder_.dump() = std::move(heading);
  deepest_ = 0;
}

}  // namespace dumpdiag::parse
