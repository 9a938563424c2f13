#include "input/containers/file_stream.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace dumpdiag::input {

FileStream::FileStream(const std::string& path)
    : descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      error_(descriptor_ < 0 ? errno : 0) {}

FileStream::~FileStream() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::size_t FileStream::read(std::span<char> buffer) {
  while (error_ == 0) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR) error_ = errno;
  }
  return 0;
}

}  // namespace dumpdiag::input
