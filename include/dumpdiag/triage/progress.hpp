#pragma once

#include <chrono>
#include <cstddef>

namespace dumpdiag::triage {

/// A progress bar on standard error, if that is a terminal.
class Progress {
 public:
  Progress(std::size_t total, bool is_wanted);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { hide(); }

  void show(std::size_t finished);
  /// Makes way for other output, until the next `show`.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  bool is_enabled_;
  bool is_shown_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_{};
};

}  // namespace dumpdiag::triage
