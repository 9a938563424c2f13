#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "parse/building/dump_builder.hpp"

namespace dumpdiag::parse {

/// The state that `word` names in `java.lang.Thread.State`.
std::optional<model::State> to_state(std::string_view word);

/// Reads the lines under a thread's header, which HotSpot, jcmd and the ThreadMXBean tools print nearly alike: the
/// state, the frames, the locks between them, and the synchronizers after them.
class JavaEntry {
 public:
  explicit JavaEntry(DumpBuilder& builder) : builder_(builder) {}

  /// Opens a thread. Its header is the caller's business.
  model::Thread& begin(std::string_view name);
  /// False if `line` is no part of an entry. Blank lines always are.
  bool take(std::string_view line) {
    // at java.lang.Thread.run(Thread.java:840)
    if (part_ == Part::Stack && line.ends_with(')') && line.starts_with("at ") && unfinished_.empty() &&
        builder_.add_frame(line.substr(3))) {
      builder_.add_usual_callers();
      note_frame();
      return true;
    }
    return take_other(line);
  }
  /// Tells the entry of a line that nobody understood, which may mean that later frames are not this thread's.
  void pass_over(std::string_view line);
  /// Ignores further lines until the next header.
  void close() { part_ = Part::Closed; }
  /// Whether the open thread has nothing yet but its header.
  bool at_header() const { return part_ != Part::Closed && !has_body_; }
  /// Whether any entry had a State line.
  bool has_seen_state() const { return has_seen_state_; }

  /// Reads "on java.lang.Object@1b6d3586 owned by "main" Id=1", which follows the state in several grammars.
  void read_wait_clause(std::string_view text);

 private:
  enum class Part : std::uint8_t {
    Closed,
    Stack,
    Trace,       ///< an exception's, in the middle of the stack
    AfterStack,  ///< frames that come now are not the thread's
    Synchronizers,
  };

  void note_frame() {
    builder_.thread().stack_cut = false;
    wrapped_.clear();
    has_body_ = true;
    after_blank_ = false;
  }
  bool take_other(std::string_view line);
  bool take_body(std::string_view line);
  bool take_remark(std::string_view line);
  bool take_frame(std::string_view line);
  void settle_unfinished(std::string_view next);
  bool take_dashed(std::string_view text);
  void complete_lock(const model::Lock& lock);
  void take_wait(model::Blocker::Kind kind, std::string_view text);
  model::Lock read_lock(std::string_view text);
  void read_owner(std::string_view text);

  DumpBuilder& builder_;
  Part part_ = Part::Closed;
  bool has_body_ = false;
  bool has_seen_state_ = false;
  bool after_blank_ = false;
  std::string wrapped_;     ///< the start of a lock line that a mail program broke in two
  std::string unfinished_;  ///< a frame that stops short, until the next line shows whether it was cut or wrapped
};

}  // namespace dumpdiag::parse
