#include "parse/jvm/exception_trace.hpp"

#include "parse/tokens.hpp"

namespace dumpdiag::parse {

bool starts_exception_trace(std::string_view line) {
  if (line.starts_with("at ")) return false;
  if (contains(line, "Exception") || contains(line, "Error") || contains(line, "Throwable") ||
      line.starts_with("Caused by"))
    return true;
  const std::string_view type = line.substr(0, line.find(':'));
  const std::size_t dot = type.rfind('.');
  const auto is_part = [](char c) { return is_letter(c) || is_digit(c) || c == '.' || c == '$' || c == '_'; };
  return dot != kNowhere && dot + 1 < type.size() && type[dot + 1] >= 'A' && type[dot + 1] <= 'Z' &&
         std::ranges::all_of(type, is_part) && type != "java.lang.Thread.State";
}

bool ends_exception_trace(std::string_view line) {
  return line.starts_with("... ") || contains(line, "Thread.run(") || contains(line, ".main(");
}

}  // namespace dumpdiag::parse
