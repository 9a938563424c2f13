#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "parse/format.hpp"
#include "parse/go/call_cache.hpp"
#include "parse/go/grammar.hpp"

namespace dumpdiag::parse::go {

/// Reads the lines below a goroutine's header into the builder's open thread. Other text may come between any two.
class StackReader {
 public:
  explicit StackReader(const Context& context)
      : builder_(context.builder), lines_(context.lines), calls_(context.builder.symbols()) {}

  /// Ends any open goroutine and opens one.
  void begin(const Header& header);
  /// Ends any open goroutine, and passes over the stack that follows.
  void begin_unwanted();
  /// Takes the lines that follow, as long as they are frames that were seen in that order before.
  void take_usual_calls();
  /// False if `line` is no part of a stack.
  bool take(std::string_view line);
  void end();

  /// Whether the goroutine that ended last stops before its outermost line.
  bool stopped_short() const { return stopped_short_; }
  const StaleArguments& stale_arguments() const { return stale_; }

 private:
  bool take_remark(std::string_view line);
  void take_call(const CallLine& call);
  bool take_place(std::string_view place);
  void add_held_call(std::string_view place);
  void add_call_without_place();
  void add(const Call& call);
  std::string_view indented(std::string_view start) const;
  bool lacks_creator() const;

  DumpBuilder& builder_;
  input::Lines& lines_;
  CallCache calls_;
  Addresses addresses_;
  StaleArguments stale_;
  std::string head_;  ///< of a call whose place is yet to come
  std::string arguments_;
  std::string other_line_;  ///< the last line, if it was not understood
  bool is_wanted_ = true;
  bool is_open_ = false;  ///< more frames may follow
  bool may_lack_creator_ = false;
  bool ends_in_mid_line_ = false;
  bool stopped_short_ = false;
};

}  // namespace dumpdiag::parse::go
