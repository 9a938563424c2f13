#pragma once

#include <functional>
#include <iosfwd>

#include "cli/common/arguments.hpp"

namespace dumpdiag::cli {

/// Whether the report goes where it is read as it comes: standard output, a pipe or a device.
bool is_streamed(const Arguments& arguments);

/// `write_output`, such that Ctrl-C, SIGTERM and SIGHUP end the program between lines, or once a file is in place.
/// A failed write throws out of `write`.
void write_whole_lines(const Arguments& arguments, const std::function<void(std::ostream&)>& write);

/// Throws if the file of `-o` could not be written, which is better learnt before a long run than after it.
void check_output_is_writable(const Arguments& arguments);

}  // namespace dumpdiag::cli
