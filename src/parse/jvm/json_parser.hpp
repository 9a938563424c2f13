#pragma once

#include <string>
#include <string_view>

#include "dumpdiag/input/json.hpp"
#include "parse/format.hpp"

namespace dumpdiag::parse {

/// Where `key`, which includes its quotes, is followed by a colon and `bracket`; `npos` if it is nowhere.
std::size_t find_json_member(std::string_view line, std::string_view key, char bracket);

/// An opening at the brackets before the key at `offset`, which would otherwise be taken for a prefix.
std::optional<Opening> json_opening(std::string_view line, std::size_t offset, Opening::Kind kind);

/// A parser for a dump that is one JSON value, on one line or many. The subclass visits the value's parts.
class JsonParser : public Parser, protected input::JsonVisitor {
 public:
  using FindOpening = std::optional<Opening> (*)(std::string_view line);

  JsonParser(const Context& context, FindOpening find_opening)
      : builder_(context.builder), lines_(context.lines), find_opening_(find_opening) {}

  /// Reads to the end of the value, and of any more that follow on the same line.
  Step take(std::string_view line) final;

 protected:
  DumpBuilder& builder() { return builder_; }
  /// Removes what precedes the value from the text at an opening's key, and returns any brackets that the value lacks.
  virtual std::string_view enter(std::string_view& text) = 0;
  /// An object or array starts.
  virtual void begin(const input::JsonPath& path) = 0;
  /// The value broke off, perhaps within a thread.
  virtual void salvage() = 0;

 private:
  void open(const input::JsonPath& path) final;

  DumpBuilder& builder_;
  input::Lines& lines_;
  FindOpening find_opening_;
};

}  // namespace dumpdiag::parse
