#include "dumpdiag/triage/line_store.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::triage {
namespace {

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder == nullptr || *folder == '\0' ? "/tmp" : folder;
}

[[noreturn]] void fail(int error) {
  throw BatchError("output", fmt::format("{}: cannot keep the verdicts in a temporary file: {}; set TMPDIR to a folder "
                                         "with room, or send --format jsonl to standard output",
                                         temporary_folder(), std::generic_category().message(error)));
}

int open_nameless_file() {
  std::string path = temporary_folder() + "/dumpdiag-XXXXXX";
  const int file = ::mkstemp(path.data());
  if (file < 0) fail(errno);
  ::unlink(path.c_str());
  return file;
}

/// Calls `pread` or `pwrite` until all of `text` is done.
template <typename Call>
void transfer(Call call, int file, std::string& text, std::uint64_t offset) {
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count = call(file, text.data() + done, text.size() - done, static_cast<off_t>(offset + done));
    if (count <= 0) fail(count == 0 ? EIO : errno);
    done += count;
  }
}

}  // namespace

LineStore::~LineStore() {
  if (file_ >= 0) ::close(file_);
}

void LineStore::put(std::size_t position, std::string line) {
  entries_.resize(std::max(entries_.size(), position + 1));
  if (line.size() <= memory_bytes_) {
    memory_bytes_ -= line.size();
    line.shrink_to_fit();
    entries_[position] = {.text = std::move(line)};
    return;
  }
  if (file_ < 0) file_ = open_nameless_file();
  transfer(::pwrite, file_, line, file_size_);
  entries_[position] = {.offset = file_size_, .size = line.size()};
  file_size_ += line.size();
}

std::string LineStore::at(std::size_t position) const {
  const Entry& entry = entries_.at(position);
  if (entry.size == 0) return entry.text;
  std::string line(entry.size, '\0');
  transfer(::pread, file_, line, entry.offset);
  return line;
}

}  // namespace dumpdiag::triage
