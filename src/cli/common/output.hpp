#pragma once

#include <functional>
#include <iosfwd>

#include "cli/common/arguments.hpp"
#include "dumpdiag/report/text.hpp"

namespace dumpdiag::cli {

/// Has `write` fill standard output or the file of `-o`, which is replaced only once the new one is whole.
void write_output(const Arguments& arguments, const std::function<void(std::ostream&)>& write);
/// A device or a pipe cannot be replaced, only written to. Nor can /dev/stdout, even where it leads to a file.
bool is_stream(const std::string& path);
/// Throws if `-o` names a file that the run would read.
void refuse_to_overwrite_input(const Arguments& arguments);
void print_warnings(const std::vector<model::Warning>& warnings);
/// The colour and width that suit where the report goes.
report::TextOptions text_options(const Arguments& arguments);

}  // namespace dumpdiag::cli
