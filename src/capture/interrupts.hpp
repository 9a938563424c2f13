#pragma once

#include <chrono>
#include <csignal>

#include "capture/descriptor.hpp"

namespace dumpdiag::capture {

/// Thrown where a wait is ended by a signal.
struct Interrupted {
  int signal = 0;
};

/// While it lives, Ctrl-C and the like take effect only at a wait, so that no file is left half written. For
/// the same reason, passing `ulimit -f` fails the write and does not end the process.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  /// Throws `Interrupted`.
  void sleep(std::chrono::milliseconds time) const;
  /// Waits until there is something to read, and gives 0, or else gives the signal that came first.
  int wait_for(const Descriptor& input) const;

 private:
  int wait(int input, int milliseconds) const;

  sigset_t earlier_mask_{};
  void (*earlier_on_file_size_)(int) = std::signal(SIGXFSZ, SIG_IGN);
  Descriptor signals_;
};

}  // namespace dumpdiag::capture
