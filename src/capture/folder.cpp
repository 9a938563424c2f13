#include "capture/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <filesystem>

#include "capture/descriptor.hpp"
#include "capture/record.hpp"
#include "capture/tools/refusals.hpp"
#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStem = "dump-";

CaptureError cannot_write(const std::string& path, const std::string& reason) {
  return {"output", fmt::format("{}: cannot write dumps there: {}. Give -o another folder", path, reason)};
}

}  // namespace

std::string new_folder_name(std::string_view subject) {
  return fmt::format("dumpdiag-{}-{}", subject, in_utc(std::chrono::system_clock::now(), "%Y%m%dT%H%M%SZ"));
}

Folder::Folder(std::string path) : path_(std::move(path)) {
  std::error_code error;
  is_new_ = fs::create_directories(path_, error);
  if (error) throw cannot_write(path_, error.message());
  if (access(path_.c_str(), W_OK | X_OK) != 0) throw cannot_write(path_, last_error());
  for (const auto& entry : fs::directory_iterator(path_, error)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kStem)) continue;
    had_dumps_ = true;
    std::uint32_t number = 0;
    std::from_chars(name.data() + kStem.size(), name.data() + name.size(), number);
    last_number_ = std::max<std::uint64_t>(last_number_, number);
  }
}

Folder::~Folder() {
  if (is_new_) rmdir(path_.c_str());
}

void Folder::warn_of_earlier_dumps(std::vector<model::Warning>& warnings) const {
  if (!had_dumps()) return;
  warnings.push_back(
      {"earlier-dumps", fmt::format("{} has earlier dumps. They are kept, and left out of this report", path_), path_});
}

void Folder::remove(const std::string& path) { unlink(path.c_str()); }

std::string Folder::add(std::string_view dump) {
  while (true) {
    std::string path = (fs::path(path_) / fmt::format("{}{}.txt", kStem, ++last_number_)).string();
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    // Another capture may be writing here too.
    if (!file && errno == EEXIST) continue;
    if (file && file.write(dump)) return path;
    const std::string reason = last_error();
    const bool is_too_large = errno == EFBIG;
    if (file) unlink(path.c_str());
    throw is_too_large ? over_file_size_limit() : cannot_write(path, reason);
  }
}

}  // namespace dumpdiag::capture
