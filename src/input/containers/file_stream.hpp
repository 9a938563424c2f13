#pragma once

#include <string>

#include "dumpdiag/input/bytes.hpp"

namespace dumpdiag::input {

/// A file opened for reading only, or standard input for "-".
class FileStream final : public ByteStream {
 public:
  explicit FileStream(const std::string& path);
  ~FileStream() override;

  std::size_t read(std::span<char> buffer) override;
  /// The `errno` of the open or read that failed, or 0.
  int error() const { return error_; }
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
  int error_;
};

}  // namespace dumpdiag::input
