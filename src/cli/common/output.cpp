#include "cli/common/output.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "dumpdiag/report/pending_file.hpp"

namespace dumpdiag::cli {
namespace {

namespace fs = std::filesystem;

Failure cannot_write(std::string_view target, std::error_code error) {
  return {Exit::Input, "output", fmt::format("{}: cannot write the report: {}", target, error.message())};
}

std::error_code last_error() { return {errno == 0 ? EIO : errno, std::generic_category()}; }

void write_file(const std::string& path, std::ios::openmode mode, const std::function<void(std::ostream&)>& write) {
  errno = 0;
  std::ofstream file(path, std::ios::binary | mode);
  if (file) write(file);
  if (file) file.close();
  if (!file) throw std::system_error(last_error());
}

bool is_inside(const fs::path& file, const fs::path& input) {
  std::error_code ignored;
  for (fs::path place = file; place.has_relative_path(); place = place.parent_path()) {
    if (fs::equivalent(place, input, ignored)) return true;
  }
  return false;
}

/// Whether a link in the folder `input` leads to the file.
bool is_linked_from(const fs::path& file, const fs::path& input) {
  std::error_code error;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(input, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (entry->is_symlink(ignored) && is_inside(file, entry->path())) return true;
  }
  return false;
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code ignored;
  const auto status = fs::status(path, ignored);
  return (fs::exists(status) && !fs::is_regular_file(status)) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/");
}

void write_output(const Arguments& arguments, const std::function<void(std::ostream&)>& write) {
  if (arguments.output.empty()) {
    errno = 0;
    write(std::cout);
    if (!std::cout.flush()) throw cannot_write("standard output", last_error());
    return;
  }
  try {
    if (is_stream(arguments.output)) {
      write_file(arguments.output, std::ios::app, write);
      return;
    }
    report::PendingFile pending(arguments.output);
    write_file(pending.path(), std::ios::trunc, write);
    pending.put_in_place();
  } catch (const std::system_error& error) {
    throw cannot_write(arguments.output, error.code());
  }
}

void refuse_to_overwrite_input(const Arguments& arguments) {
  std::error_code error;
  if (arguments.output.empty() || !fs::is_regular_file(arguments.output, error)) return;
  const fs::path target = fs::canonical(arguments.output, error);
  for (const auto* inputs : {&arguments.paths, &arguments.rules.paths}) {
    for (const std::string& input : *inputs) {
      if (!is_inside(target, input == "-" ? "/dev/stdin" : input) && !is_linked_from(target, input)) continue;
      throw Failure(Exit::Usage, "usage",
                    fmt::format("{}: this file is part of the input, which is never changed; give -o another path",
                                arguments.output));
    }
  }
}

void print_warnings(const std::vector<model::Warning>& warnings) {
  for (const auto& warning : warnings) std::cerr << "dumpdiag: warning: " << report::printable(warning.message) << '\n';
}

report::TextOptions text_options(const Arguments& arguments) {
  constexpr std::size_t kNarrowest = 40;
  constexpr std::size_t kWidest = 1000;
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  const bool is_terminal = arguments.output.empty() && isatty(STDOUT_FILENO) != 0;
  const bool likes_color = is_terminal && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  report::TextOptions options{.verbose = arguments.verbose,
                              .color = arguments.color == "always" || (arguments.color == "auto" && likes_color)};
  std::size_t columns = 0;
  if (winsize size{}; is_terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) columns = size.ws_col;
  // As in POSIX, the variable overrides the terminal. Anything but a number changes nothing.
  const std::string_view wanted = variable("COLUMNS");
  std::from_chars(wanted.data(), wanted.data() + wanted.size(), columns);
  // Sentences are hard to read across a very wide window, so only the variable can ask for that.
  if (columns > 0) options.width = std::clamp(columns, kNarrowest, wanted.empty() ? options.width : kWidest);
  return options;
}

}  // namespace dumpdiag::cli
