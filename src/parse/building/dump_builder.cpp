#include "parse/building/dump_builder.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "dumpdiag/parse/read.hpp"
#include "parse/building/locks.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

/// Every HotSpot and JRockit process has one.
constexpr std::string_view kJvmThread = "Reference Handler";

/// More than these are not each a suspect, but whatever fitted in a message.
constexpr std::size_t kFewThreads = 3;

std::string name_by_place(const model::Dump& dump, std::size_t place) {
  return fmt::format("Unnamed {} {}", dump.is_go ? "goroutine" : "thread", place);
}

/// A large dump's threads take tens of megabytes, and getting those a page at a time costs up to a seventh of the run.
void make_room(std::vector<model::Thread>& threads, std::size_t count) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  if (count <= threads.capacity()) return;
  std::vector<model::Thread> larger;
  larger.reserve(count);
  void* start = larger.data();
  std::size_t bytes = count * sizeof(model::Thread);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  std::ranges::move(threads, std::back_inserter(larger));
  threads = std::move(larger);
}

}  // namespace

DumpBuilder::DumpBuilder(ParsedInput& parsed, const std::string& source, input::Lines& lines)
    : recording_(parsed.recording),
      frames_(parsed.frames),
      pieces_(parsed.pieces),
      thread_count_(parsed.thread_count),
      lines_(lines),
      source_(input::to_utf8(source)) {}

void DumpBuilder::end_dump() {
  end_thread();
  flush_dump();
}

void DumpBuilder::begin_dump() {
  dump_.line = lines_.number();
  dump_.stream = lines_.stream();
}

void DumpBuilder::mark_excerpt() {
  excerpt_ = "has no heading, so it is read as an excerpt: other threads may be missing";
  is_pasted_ = true;
}

bool DumpBuilder::is_a_dump() const {
  const auto is_thread = [&](const model::Thread& thread) {
    if (!is_headless_ && (thread.named || !thread.id.empty() || !is_pasted_)) return true;
    // Frames alone may be the end of an exception's trace, at the start of a rotated log.
    return thread.stack != 0 && (is_headless_ || thread.state != model::State::Unknown || ending_ == Ending::WholeText);
  };
  return std::ranges::any_of(dump_.threads, is_thread);
}

void DumpBuilder::flush_dump() {
  if (is_a_dump()) keep_dump();
  dump_ = {};
  ids_ = {};
  ownerships_.clear();
  excerpt_ = {};
  cut_size_ = 0;
  is_headless_ = has_jvm_thread_ = has_lost_frames_ = has_broken_frames_ = was_run_on_ = is_pasted_ = false;
}

void DumpBuilder::note_piece() {
  const bool is_first = std::exchange(is_first_in_text_, false);
  if (is_headless_ || (is_pasted_ ? !is_first : dump_.complete != false || ending_ == Ending::WithinText)) return;
  Piece& piece = pieces_.emplace_back(Piece{.dump = recording_.dumps.size(),
                                            .has_start = !is_pasted_,
                                            .has_end = dump_.complete == true && !dump_.has_cut_lines,
                                            .last_line = lines_.number()});
  std::ranges::copy_if(ownerships_, std::back_inserter(piece.ownerships), &Ownership::in_deadlock_report);
}

void DumpBuilder::report_losses() {
  if (!excerpt_.empty()) {
    warn("excerpt", excerpt_);
  } else if (dump_.complete == false) {
    const std::size_t count = dump_.threads.size();
    warn("cut-short", fmt::format("is cut short after {} {}{}: others may be missing", count,
                                  dump_.is_go ? "goroutine" : "thread", count == 1 ? "" : "s"));
  }
  if (dump_.has_cut_lines)
    warn("cut-lines",
         "has its long lines cut at a column, so names and frames are partly lost. Ask for the original file");
  if (has_lost_frames_) warn("interrupted-stack", "has an exception's trace in a stack, whose outer frames are lost");
  if (has_broken_frames_ && !dump_.has_cut_lines)
    warn("broken-frames", "has stacks with missing or garbled lines, so some frames are lost or lack their source");
  if (was_run_on_) warn("line-ends-lost", "has lost its line ends, which are put back by guessing");
  if (!excerpt_.empty() || dump_.has_cut_lines) dump_.complete = false;
}

void DumpBuilder::keep_dump() {
  if (recording_.dumps.size() == kMaxDumpsPerRun) refuse(fmt::format("there are over {} dumps", kMaxDumpsPerRun));
  link_owners(ownerships_, dump_);
  note_piece();
  if (is_headless_ && !dump_.complete && !has_jvm_thread_ && dump_.runtime.empty() && excerpt_.empty()) {
    excerpt_ = "lacks the JVM's own threads, so it is read as an excerpt: other threads may be missing";
    is_pasted_ = true;
  }
  report_losses();
  if (is_pasted_ && dump_.threads.size() <= kFewThreads) {
    for (model::Thread& thread : dump_.threads) thread.suspicion = std::max(thread.suspicion, model::Suspicion::Pasted);
  }
  // A monitor is listed under the frame that took it.
  if (is_headless_ && std::ranges::any_of(dump_.threads, &model::Thread::stack_cut)) dump_.lists_monitors = false;
  if (dump_.threads.capacity() > 2 * dump_.threads.size()) dump_.threads.shrink_to_fit();
  dump_.source = source_;

  recording_.dumps.push_back(std::move(dump_));
}

void DumpBuilder::warn(const char* code, std::string_view what) {
  recording_.warnings.push_back({code, fmt::format("{}:{}: the dump {}", source_, dump_.line, what), source_});
}

/// The open thread is the first of another dump in the same format, with no heading between them.
void DumpBuilder::begin_next_dump() {
  model::Dump next{.line = thread_.line,
                   .format = dump_.format,
                   .pid = dump_.pid,
                   .process_name = dump_.process_name,
                   .stream = dump_.stream,
                   .runtime = dump_.runtime,
                   .lists_monitors = dump_.lists_monitors,
                   .lists_synchronizers = dump_.lists_synchronizers};
  const bool is_headless = is_headless_;
  const Ending ending = std::exchange(ending_, Ending::WithinText);
  flush_dump();
  dump_ = std::move(next);
  is_headless_ = is_headless;
  ending_ = ending;
  if (!is_headless) mark_excerpt();
}

model::Thread& DumpBuilder::begin_thread(std::string_view name) {
  end_thread();
  thread_ = {.name = std::string(name), .line = lines_.number()};
  stack_.clear();
  owner_.reset();
  in_thread_ = true;
  was_run_on_ |= lines_.was_run_on();
  is_mounted_ = is_interrupted_ = false;
  trusts_state_ = true;
  return thread_;
}

void DumpBuilder::begin_mounted_thread(std::string_view id) {
  std::string carrier = thread_.id;
  begin_thread("");
  thread_.id = id;
  thread_.carrier = std::move(carrier);
  thread_.is_virtual = true;
  is_mounted_ = true;
}

void DumpBuilder::detach_mounted_thread() {
  if (stack_.empty()) return;
  model::Thread carrier = thread_;
  carrier.holds.clear();
  carrier.blocker.reset();
  thread_ = {.name = "Virtual thread on " + carrier.name,
             .state = carrier.state,
             .carrier = carrier.id,
             .holds = std::move(thread_.holds),
             .blocker = thread_.blocker,
             .line = carrier.line,
             .is_virtual = true};
  is_mounted_ = true;
  begin_thread("") = std::move(carrier);
}

bool DumpBuilder::has_thread(std::string_view id) const {
  const auto matches = [&](std::uint32_t index) { return dump_.threads[index].id == id; };
  return ids_.find(std::hash<std::string_view>()(id), matches).has_value();
}

/// Names are no proof, except that of a thread which each JVM has once, or the first one again after that.
bool DumpBuilder::repeats_thread() const {
  if (!thread_.id.empty()) return has_thread(thread_.id);
  return is_headless_ && has_jvm_thread_ && (thread_.name == kJvmThread || thread_.name == dump_.threads.front().name);
}

void DumpBuilder::count_thread() {
  if (++thread_count_ > kMaxThreadsPerRun) refuse(fmt::format("there are over {} threads in all", kMaxThreadsPerRun));
}

void DumpBuilder::end_thread() {
  if (!std::exchange(in_thread_, false)) return;
  thread_.stack = symbols().add_stack(stack_);
  has_lost_frames_ |= is_interrupted_ && thread_.stack_cut;
  if (trusts_state_ || thread_.blocker) settle_locks(thread_, symbols());
  if (!is_mounted_ && repeats_thread()) begin_next_dump();
  if (!is_mounted_ && !thread_.id.empty()) ids_.add(std::hash<std::string_view>()(thread_.id), dump_.threads.size());
  has_jvm_thread_ |= !is_mounted_ && thread_.name == kJvmThread;
  std::vector<model::Thread>& threads = is_mounted_ ? dump_.mounted : dump_.threads;
  if (threads.size() == kMaxThreadsPerDump) refuse(fmt::format("a dump has over {} threads", kMaxThreadsPerDump));
  count_thread();
  if (thread_.name.empty()) {
    thread_.named = false;
    thread_.name = thread_.id.starts_with("LWP") ? thread_.id : "Thread " + thread_.id;
    if (thread_.id.empty()) thread_.name = name_by_place(dump_, threads.size() + 1);
  }
  if (owner_ && !is_mounted_) {
    ownerships_.push_back({.waiter_index = static_cast<std::uint32_t>(threads.size()), .owner = std::move(*owner_)});
  }
  // A series' dumps are of much the same size, and a thread is too large to move again and again.
  constexpr std::size_t kThreadsBeforeGuess = 16;
  if (threads.size() == kThreadsBeforeGuess && !is_mounted_ && !recording_.dumps.empty())
    make_room(threads, recording_.dumps.back().threads.size());
  if (threads.size() == threads.capacity()) make_room(threads, 2 * threads.size());
  threads.push_back(std::move(thread_));
}

void DumpBuilder::multiply_last_thread(std::uint64_t count) {
  // Over all of the source's dumps, or else each short line could ask for the limit's worth of memory.
  if (count > kMaxThreadsPerDump - multiplied_)
    refuse(fmt::format("the counts add up to over {} threads", kMaxThreadsPerDump));
  multiplied_ += count;
  for (; count > 1; --count) {
    count_thread();
    dump_.threads.push_back(dump_.threads.back());
    dump_.threads.back().name = name_by_place(dump_, dump_.threads.size());
  }
}

void DumpBuilder::warn_of_refused_attach(std::string_view cause) {
  constexpr const char* kCode = "refused-attach";
  std::vector<model::Warning>& warnings = recording_.warnings;
  if (!warnings.empty() && warnings.back().code == kCode && warnings.back().source == source_) return;
  warnings.push_back(
      {kCode, fmt::format("{}:{}: the tool could not attach: {}", source_, lines_.number(), cause), source_});
}

model::Lock DumpBuilder::lock(std::string_view address, std::string_view type) {
  model::Lock result{.type = add_class_name(type, symbols())};
  consume(address, "0x");
  address = {address.begin(), std::ranges::find_if_not(address, [](char c) { return is_hex_digit(c); })};
  if (address.find_first_not_of('0') != kNowhere) {
    // A dump may pad an identity hash in one place and not in another. An address stays as a search will find it.
    constexpr std::size_t kHashDigits = 8;
    if (address.size() <= kHashDigits) address.remove_prefix(address.find_first_not_of('0'));
    constexpr std::size_t kMaxDigits = 16;
    std::array<char, kMaxDigits + 2> text{'0', 'x'};
    std::size_t size = 2;
    for (const char digit : address.substr(0, kMaxDigits)) {
      text[size++] = input::to_lower(digit);
    }
    result.id = symbols().add_text({text.data(), size});
  }
  return result;
}

model::Lock DumpBuilder::lock(std::string_view object) {
  const std::size_t at = object.rfind('@');
  return at == kNowhere ? model::Lock() : lock(object.substr(at + 1), object.substr(0, at));
}

void DumpBuilder::hold_in_frame(const model::Lock& monitor) {
  constexpr std::size_t kUsualHolds = 4;
  thread_.holds.reserve(kUsualHolds);
  thread_.holds.push_back({monitor});
  if (!stack_.empty()) thread_.holds.back().frame = static_cast<std::uint32_t>(stack_.size() - 1);
}

void DumpBuilder::wait_for(model::Blocker::Kind kind, const model::Lock& lock) {
  if (!thread_.blocker || thread_.blocker->lock.id == 0) thread_.blocker = model::Blocker{.kind = kind, .lock = lock};
}

void DumpBuilder::name_owner(std::string_view name, std::string_view id) {
  owner_ = ThreadReference{std::string(name), std::string(id)};
}

void DumpBuilder::refuse(const std::string& excess) const {
  throw ReadError("limit", fmt::format("{}:{}: {}, which is the limit. Give dumpdiag a smaller part of the input",
                                       source_, lines_.number(), excess));
}

void DumpBuilder::refuse_stack() const { refuse(fmt::format("a stack has over {} frames", kMaxFramesPerStack)); }

}  // namespace dumpdiag::parse
