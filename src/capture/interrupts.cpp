#include "capture/interrupts.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace dumpdiag::capture {

Interrupts::Interrupts() {
  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up is to be ignored.
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&watched, signal);
  }
  signals_ = Descriptor(signalfd(-1, &watched, SFD_CLOEXEC));
  if (!signals_) throw std::system_error(errno, std::generic_category(), "cannot watch for signals");
  sigprocmask(SIG_BLOCK, &watched, &earlier_mask_);
}

Interrupts::~Interrupts() {
  std::signal(SIGXFSZ, earlier_on_file_size_);
  sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

void Interrupts::sleep(std::chrono::milliseconds time) const {
  if (const int signal = wait(-1, static_cast<int>(time.count()))) throw Interrupted{signal};
}

int Interrupts::wait_for(const Descriptor& input) const { return wait(input.number(), -1); }

int Interrupts::wait(int input, int milliseconds) const {
  std::array<pollfd, 2> sources{{{signals_.number(), POLLIN, 0}, {input, POLLIN, 0}}};
  while (poll(sources.data(), sources.size(), milliseconds) < 0 && errno == EINTR) {
  }
  signalfd_siginfo signal{};
  if (sources[0].revents == 0 || read(signals_.number(), &signal, sizeof signal) < 0) return 0;
  return static_cast<int>(signal.ssi_signo);
}

}  // namespace dumpdiag::capture
