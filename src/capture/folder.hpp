#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::capture {

/// "dumpdiag-4711-20260302T101500Z"
std::string new_folder_name(std::string_view subject);

/// Where a series goes. It leaves the files that were there alone.
class Folder {
 public:
  /// Makes the folder if need be. Throws `CaptureError` if it cannot be written to.
  explicit Folder(std::string path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  /// Removes the folder if it was made here and stayed empty.
  ~Folder();

  const std::string& path() const { return path_; }
  bool had_dumps() const { return had_dumps_; }
  void warn_of_earlier_dumps(std::vector<model::Warning>& warnings) const;
  /// Writes the next dump, and gives its path. Throws `CaptureError`, and then leaves no part of it.
  std::string add(std::string_view dump);
  /// Only for a path that `add` gave.
  static void remove(const std::string& path);

 private:
  std::string path_;
  std::uint64_t last_number_ = 0;
  bool is_new_ = false;
  bool had_dumps_ = false;
};

}  // namespace dumpdiag::capture
