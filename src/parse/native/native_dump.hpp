#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "parse/format.hpp"
#include "parse/native/blocking_call.hpp"

namespace dumpdiag::parse {

/// The parts of a native frame as a tool printed them. Any may be empty, and none has argument values in it.
struct FrameText {
  std::string_view address{};   ///< "0x00007fb945aa412b"
  std::string_view function{};  ///< "void ns::Queue<int>::push(int)"
  std::string_view module{};    ///< "/lib/libc.so.6"
  std::string_view source{};    ///< "queue.cpp:36" or "queue.cpp:36:5"
};

/// Whether `text` is a file with a line number, as in `FrameText::source`.
bool is_source_place(std::string_view text);

/// What the native formats share on top of a `DumpBuilder`: frames, what their arguments tell, and signs of a cut.
class NativeDump {
 public:
  explicit NativeDump(const Context& context)
      : builder_(context.builder), frames_(context.parsed.frames), lines_(context.lines) {}

  /// Ends any open thread and opens one that the kernel knows as `lwp`, or else the tool as `number`.
  model::Thread& begin_thread(std::string_view name, std::string_view lwp, std::string_view number = {});
  /// Adds a caller to the open thread's stack.
  model::FrameId add_frame(const FrameText& text, const Arguments& arguments = {});
  void add_frame(model::FrameId frame, const Arguments& arguments);
  void end_thread();
  /// Notes that the current line is a header or a part of a frame, and so whether the text ends in the middle of one.
  void note_line() { ends_in_mid_line_ = !lines_.line_ended(); }

  /// Whether any thread so far has at least so many frames.
  bool has_stack_of(std::size_t frames) const { return deepest_ >= frames; }
  /// Settles whether the dump is whole, after its last line.
  void finish();
  /// After `finish`: keeps the dump, and starts another of the same process at `line`.
  void begin_next(std::uint64_t line);
  /// Forgets the threads so far.
  void discard_threads();

 private:
  bool last_stack_is_cut() const;
  void restart(model::Dump heading);

  DumpBuilder& builder_;
  FrameCache& frames_;
  const input::Lines& lines_;
  std::vector<InnerFrame> innermost_;
  std::string key_;
  std::size_t deepest_ = 0;
  bool ends_in_mid_line_ = false;
};

/// The lock at `address`, with an id that has no leading zeros.
model::Lock native_lock(std::uint64_t address, model::Symbols& symbols);

}  // namespace dumpdiag::parse
