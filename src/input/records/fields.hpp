#pragma once

#include <limits>
#include <optional>

#include "dumpdiag/input/json.hpp"
#include "dumpdiag/input/landmarks.hpp"
#include "input/records/record.hpp"

namespace dumpdiag::input {

/// Whether log systems keep the text in a field of this name.
bool names_the_text(std::string_view name);

/// Makes one record of named fields, be they JSON's members, a table's columns or logfmt's pairs.
class Fields {
 public:
  /// `learnt` is the name of a field that a dump has turned up in, which all the records of a file share.
  Fields(const Landmarks& landmarks, std::string& learnt) : landmarks_(&landmarks), learnt_(&learnt) {}

  void add(const JsonPath& path, std::string_view value, bool is_string = true);
  const std::string& stream() const { return record_.stream; }
  /// Nothing if no field had a text.
  std::optional<Record> finish() &&;

 private:
  static constexpr std::size_t kNoText = std::numeric_limits<std::size_t>::max();

  const Landmarks* landmarks_;
  std::string* learnt_;
  Record record_;
  JsonPath text_path_;
  std::size_t rank_ = kNoText;  ///< of the text's field
  std::string attachment_;      ///< a stack in a field of its own
};

}  // namespace dumpdiag::input
