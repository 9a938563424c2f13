#pragma once

#include <csignal>
#include <string>

namespace dumpdiag::report {

/// A new file that takes the place of another only once it is whole, and otherwise leaves no trace. While it lives,
/// the signals that would end the program wait. Failures throw `std::system_error`.
class PendingFile {
 public:
  /// A link is followed, and an existing file's permissions are kept.
  explicit PendingFile(const std::string& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Where to write.
  const std::string& path() const { return path_; }
  void put_in_place();

 private:
  class HeldSignals {
   public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

   private:
    sigset_t before_{};
  };

  HeldSignals signals_;
  std::string target_;
  std::string path_;  ///< empty once it is in place
  int file_ = -1;
};

}  // namespace dumpdiag::report
