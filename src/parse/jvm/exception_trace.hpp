#pragma once

#include <string_view>

// An exception's trace has the same frames as a thread's stack, and programs print one in the middle of the other.
namespace dumpdiag::parse {

/// "java.io.IOException: reset", "Caused by: scala.MatchError" or "com.acme.Timeout: 5 s"
bool starts_exception_trace(std::string_view line);

/// "at java.lang.Thread.run(Thread.java:840)" or "... 12 more"
bool ends_exception_trace(std::string_view line);

}  // namespace dumpdiag::parse
