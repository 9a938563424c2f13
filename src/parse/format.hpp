#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "parse/building/dump_builder.hpp"

namespace dumpdiag::parse {

/// Reads one dump, a line at a time, into a `DumpBuilder`.
class Parser {
 public:
  enum class Step : std::uint8_t {
    Taken,    ///< the line belongs to the dump
    Unknown,  ///< it does not, but more of the dump may follow
    Last,     ///< it is the dump's last line
    Past,     ///< the dump ended before it
  };

  Parser() = default;
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  /// `line` has no prefix or indentation and may be empty. The first is the one that opened the dump.
  virtual Step take(std::string_view line) = 0;
  /// Called once, after the last line.
  virtual void finish() {}
};

/// The place in a line where a dump may start. Whatever precedes it is taken for a prefix on every line.
struct Opening {
  enum class Kind : std::uint8_t {
    Fragment,  ///< a line of a stack, with nothing above it: counts only at the start of a text
    Hint,      ///< might be a thread's header, or mere prose: never interrupts another dump
    Thread,    ///< a thread's header, with no banner before it
    Banner,    ///< always starts a new dump
  };

  Kind kind = Kind::Thread;
  std::size_t offset = 0;
};

/// What a parser works with.
struct Context {
  DumpBuilder& builder;
  ParsedInput& parsed;  ///< only for a parser of something other than a dump
  input::Lines& lines;  ///< only for a parser that must pull its input, as JSON's does
};

/// One kind of dump. To add one, define it in a file of its own, under jvm/, native/ or go/, and list it in
/// formats.cpp.
struct Format {
  std::string_view name;
  /// Far into a log, only text near one of these is searched for an opening. See `input::Cues` for their least
  /// length; their first seven bytes should be rare in logs.
  std::vector<std::string_view> cues;
  std::optional<Opening> (*find_opening)(std::string_view line);
  std::unique_ptr<Parser> (*make_parser)(const Context& context);
};

template <typename Concrete>
std::unique_ptr<Parser> make_parser(const Context& context) {
  return std::make_unique<Concrete>(context);
}

/// An opening at `offset`, unless that is `npos`.
inline std::optional<Opening> opening_at(std::size_t offset, Opening::Kind kind) {
  if (offset == std::string_view::npos) return std::nullopt;
  return Opening{kind, offset};
}

/// Every format, in the order in which they are tried.
std::span<const Format> formats();

}  // namespace dumpdiag::parse
