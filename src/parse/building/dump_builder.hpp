#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dumpdiag/input/lines.hpp"
#include "dumpdiag/model/dump.hpp"
#include "parse/building/owners.hpp"
#include "parse/building/parsed_input.hpp"
#include "parse/jvm/java_frame.hpp"
#include "parse/limits.hpp"

namespace dumpdiag::parse {

/// Collects what a parser finds into dumps, and keeps the model's promises whatever the format: valid text, unique
/// ids, true lock lists, and the limits. A thread id that comes again starts the next dump.
class DumpBuilder {
 public:
  DumpBuilder(ParsedInput& parsed, const std::string& source, input::Lines& lines);

  const std::string& source() const { return source_; }
  model::Symbols& symbols() { return recording_.symbols; }
  /// The dump so far. The parser fills in its heading, and `complete`.
  model::Dump& dump() { return dump_; }
  bool has_threads() const { return in_thread_ || !dump_.threads.empty(); }
  /// Whether a thread before the open one has that id.
  bool has_thread(std::string_view id) const;
  /// Says that the dump starts at the current line.
  void begin_dump();
  /// Says that the dump has no heading although its format does, so that it is never taken for whole.
  void mark_excerpt();
  /// The same for a list that a tool chose. `why` must be a literal.
  void mark_selection(std::string_view why) { excerpt_ = why; }
  /// Says that the text ends in the dump. `is_all` if it had little else, so that a stack in it was pasted on purpose.
  void mark_end_of_text(bool is_all) { ending_ = is_all ? Ending::WholeText : Ending::EndOfText; }
  /// Says that a line of this size stops short. Two alike show that lines were cut at a column.
  void note_cut_line(std::size_t size) { dump_.has_cut_lines |= std::exchange(cut_size_, size) == size; }
  /// Says that a line of a stack is missing or garbled.
  void note_broken_frame() { has_broken_frames_ = true; }
  /// Says that other text has broken into the open thread's stack, whose outer frames are lost unless more follow.
  void mark_interruption() { thread_.stack_cut = is_interrupted_ = true; }
  /// For formats that need no heading and have no end marker. Such a dump counts only if it has a stack, since logs
  /// have lines that look like headers, and is an excerpt if it lacks the threads that every JVM has.
  void mark_headless() { is_headless_ = true; }
  /// Says that the format's end marker was seen.
  void mark_end() { dump_.complete = true; }
  /// Adds the dump to the recording if it has threads, and starts a blank one.
  void end_dump();

  /// Ends any open thread and opens one at the current line.
  model::Thread& begin_thread(std::string_view name);
  bool in_thread() const { return in_thread_; }
  /// The open thread.
  model::Thread& thread() { return thread_; }
  /// A virtual thread that is shown inside its carrier's entry, which is the open thread.
  void begin_mounted_thread(std::string_view id);
  /// Says that what the open thread has so far belongs to a virtual thread on it, and that its own frames follow.
  void detach_mounted_thread();
  /// Says that the open thread's state is no evidence of what it waits for.
  void distrust_state() { trusts_state_ = false; }
  void end_thread();
  void drop_thread() { in_thread_ = false; }
  /// Says that the thread just ended, which has no id or name, stands for `count` alike.
  void multiply_last_thread(std::uint64_t count);

  /// Adds a caller to the open thread's stack. False if `text` is not a frame.
  bool add_frame(std::string_view text, FrameCache::Grammar grammar = parse_java_frame) {
    const auto frame = frames_.find(text, grammar);
    if (frame) add_frame(*frame);
    return frame.has_value();
  }
  /// After `add_frame` of a whole line: adds the lines that follow, as long as they are those that followed it before.
  void add_usual_callers() {
    frames_.remember_line(lines_);
    add_expected_callers();
  }
  /// The same after any other line of the stack. False if the next line is not such a frame.
  bool add_expected_callers() {
    const std::size_t depth = stack_.size();
    while (const auto frame = frames_.take_expected(lines_)) add_frame(*frame);
    return stack_.size() > depth;
  }
  void add_frame(model::FrameId frame) {
    if (stack_.size() == kMaxFramesPerStack) refuse_stack();
    stack_.push_back(frame);
  }
  const std::vector<model::FrameId>& stack() const { return stack_; }
  void clear_stack() { stack_.clear(); }

  /// The lock at a hexadecimal address or identity hash, however it is spelled. Either part may be empty.
  model::Lock lock(std::string_view address, std::string_view type);
  /// The lock in "java.lang.Object@1b6d3586".
  model::Lock lock(std::string_view object);
  /// The open thread's last frame holds `monitor`.
  void hold_in_frame(const model::Lock& monitor);
  /// The open thread waits for `lock`. The first statement that names a lock wins.
  void wait_for(model::Blocker::Kind kind, const model::Lock& lock);
  /// The owner of what the open thread waits for.
  void name_owner(std::string_view name, std::string_view id = {});
  void add_ownership(Ownership statement) { ownerships_.push_back(std::move(statement)); }

  /// Says why a tool took no dump. Only the first cause in a source is kept.
  void warn_of_refused_attach(std::string_view cause);
  /// Throws the `ReadError` for passing a limit at the current line.
  [[noreturn]] void refuse(const std::string& excess) const;

 private:
  enum class Ending : std::uint8_t { WithinText, EndOfText, WholeText };

  [[noreturn]] void refuse_stack() const;
  bool repeats_thread() const;
  void count_thread();
  void begin_next_dump();
  void flush_dump();
  bool is_a_dump() const;
  void keep_dump();
  void note_piece();
  void report_losses();
  void warn(const char* code, std::string_view what);

  model::Recording& recording_;
  FrameCache& frames_;
  std::vector<Piece>& pieces_;
  std::size_t& thread_count_;
  input::Lines& lines_;
  std::string source_;
  std::uint64_t multiplied_ = 0;  ///< threads that came from counts, in the whole source

  model::Dump dump_;
  model::HashIndex ids_;  ///< of `dump_.threads`
  std::vector<Ownership> ownerships_;
  std::string_view excerpt_;  ///< why it is one
  Ending ending_ = Ending::WithinText;
  std::size_t cut_size_ = 0;
  bool has_lost_frames_ = false;
  bool has_broken_frames_ = false;
  bool was_run_on_ = false;
  bool is_pasted_ = false;
  bool is_first_in_text_ = true;
  bool is_headless_ = false;
  bool has_jvm_thread_ = false;

  model::Thread thread_;
  std::vector<model::FrameId> stack_;
  std::optional<ThreadReference> owner_;
  bool in_thread_ = false;
  bool is_interrupted_ = false;
  bool is_mounted_ = false;
  bool trusts_state_ = true;
};

}  // namespace dumpdiag::parse
