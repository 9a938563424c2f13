#include "cli/common/whole_lines.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ostream>
#include <system_error>
#include <utility>

#include "cli/common/output.hpp"

namespace dumpdiag::cli {
namespace {

/// How long a signal waits for a reader that has stopped reading.
constexpr unsigned kGraceSeconds = 3;
/// The most that Linux gives an ordinary user.
[[maybe_unused]] constexpr int kLargestPipe = 1 << 20;
/// Half of a usual pipe, and few system calls for a long table.
constexpr std::size_t kChunkBytes = std::size_t{32} << 10U;

/// `state` is one of these, or the signal that is to end the program.
constexpr int kBetweenWrites = 0;
constexpr int kWriting = -1;
std::atomic<int> state = kBetweenWrites;

/// By the signal itself, so that a shell's loop stops too.
void die() {
  const int signal = state.load();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  int before = state.load();
  do {
    // timeout(1) sends its signal twice.
    if (before > 0) return;
  } while (!state.compare_exchange_weak(before, signal));
  if (before == kBetweenWrites) return die();
#ifdef F_SETPIPE_SZ
  // A full pipe then has room for the rest of the line, even if its reader waits for us to end.
  const int error = errno;
  fcntl(STDOUT_FILENO, F_SETPIPE_SZ, kLargestPipe);
  errno = error;
#endif
  std::signal(SIGALRM, [](int) { die(); });
  alarm(kGraceSeconds);
}

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    // nohup and a shell's background jobs ask for a signal to be ignored.
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

/// While this lives, a signal waits.
class Writing {
 public:
  Writing() { change(kBetweenWrites, kWriting); }
  Writing(const Writing&) = delete;
  Writing& operator=(const Writing&) = delete;
  ~Writing() { change(kWriting, kBetweenWrites); }

 private:
  static void change(int from, int to) {
    if (!state.compare_exchange_strong(from, to)) die();
  }
};

/// Passes on only whole lines, and each batch of them in one go.
class LineBuffer final : public std::streambuf {
 public:
  explicit LineBuffer(std::ostream& target) : target_(target) {}

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    const std::string_view added(text, size);
    if (const std::size_t last = added.rfind('\n'); last != added.npos) whole_ = pending_.size() + last + 1;
    pending_ += added;
    return whole_ < kChunkBytes || sync() == 0 ? size : 0;
  }

  int_type overflow(int_type letter) override {
    const char byte = traits_type::to_char_type(letter);
    return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
  }

  int sync() override {
    const Writing writing;
    target_.write(pending_.data(), static_cast<std::streamsize>(whole_)).flush();
    pending_.erase(0, std::exchange(whole_, 0));
    return target_ ? 0 : -1;
  }

  std::ostream& target_;
  std::string pending_;
  std::size_t whole_ = 0;  ///< how much of it is whole lines
};

}  // namespace

bool is_streamed(const Arguments& arguments) { return arguments.output.empty() || is_stream(arguments.output); }

void write_whole_lines(const Arguments& arguments, const std::function<void(std::ostream&)>& write) {
  if (!is_streamed(arguments)) return write_output(arguments, write);
  catch_signals();
  write_output(arguments, [&](std::ostream& target) {
    LineBuffer buffer(target);
    std::ostream out(&buffer);
    out.exceptions(std::ios::badbit);
    try {
      write(out);
      out.flush();
    } catch (const std::ios::failure&) {
      // write_output gives the reason.
      target.setstate(std::ios::badbit);
    }
  });
}

void check_output_is_writable(const Arguments& arguments) {
  const std::string& path = arguments.output;
  if (path.empty()) return;
  struct stat status{};
  const bool exists = ::stat(path.c_str(), &status) == 0;
  const std::string place = is_streamed(arguments) ? path : path.substr(0, path.rfind('/') + 1) + ".";
  const int error = exists && S_ISDIR(status.st_mode) ? EISDIR : ::access(place.c_str(), W_OK) != 0 ? errno : 0;
  if (error == 0) return;
  throw Failure(Exit::Input, "output",
                fmt::format("{}: cannot write the report: {}", path, std::generic_category().message(error)));
}

}  // namespace dumpdiag::cli
