#include "dumpdiag/report/pending_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace dumpdiag::report {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int error = errno) { throw std::system_error(error, std::generic_category()); }

/// Unlike `canonical`, this also follows a link to a file that is yet to be made.
fs::path behind_links(fs::path path) {
  // As in Linux.
  constexpr int kMostLinks = 40;
  for (int links = 0; fs::is_symlink(path); ++links) {
    if (links == kMostLinks) fail(ELOOP);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

PendingFile::HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
  // A limit on file size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

PendingFile::HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

PendingFile::PendingFile(const std::string& target) : target_(behind_links(target)) {
  constexpr mode_t kForAll = 0666;
  struct stat old{};
  const bool exists = ::stat(target_.c_str(), &old) == 0;
  // A rename asks only the folder, but a file that was made read-only is meant to stay.
  if (exists && ::access(target_.c_str(), W_OK) != 0) fail();
  // A killed run may have left its pending, and containers reuse process ids.
  for (int attempt = 0; file_ < 0; ++attempt) {
    path_ = fs::path(target_).parent_path() / fmt::format(".dumpdiag-{}-{}.part", getpid(), attempt);
    file_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? S_IRUSR | S_IWUSR : kForAll);
    if (file_ < 0 && errno != EEXIST) fail();
  }
  // Some file systems have no permissions to keep.
  if (exists) ::fchmod(file_, (old.st_mode & ACCESSPERMS) | S_IWUSR);
}

PendingFile::~PendingFile() {
  ::close(file_);
  if (!path_.empty()) ::unlink(path_.c_str());
}

void PendingFile::put_in_place() {
  // Otherwise a crash could keep the rename and lose the text.
  if (::fsync(file_) != 0 && errno != EINVAL) fail();
  fs::rename(path_, target_);
  path_.clear();
}

}  // namespace dumpdiag::report
