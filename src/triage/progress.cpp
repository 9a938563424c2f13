#include "dumpdiag/triage/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

namespace dumpdiag::triage {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBarWidth = 24;
/// Smooth to the eye, and light on a slow link.
constexpr auto kRedrawAfter = 100ms;
/// Before this, the pace says little.
constexpr auto kEstimateAfter = 2s;
constexpr std::string_view kEraseLine = "\x1b[K";

bool can_draw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Progress::Progress(std::size_t total, bool is_wanted)
    : total_(total), is_enabled_(is_wanted && total > 1 && can_draw()) {
  show(0);
}

void Progress::show(std::size_t finished) {
  if (!is_enabled_) return;
  const Clock::time_point now = Clock::now();
  if (is_shown_ && now - drawn_ < kRedrawAfter && finished < total_) return;
  std::string text = fmt::format("[{:<{}}] {}/{} tickets", std::string(kBarWidth * finished / total_, '#'), kBarWidth,
                                 finished, total_);
  if (finished > 0 && now - started_ > kEstimateAfter) {
    const auto left =
        std::chrono::ceil<std::chrono::seconds>((now - started_) / finished * (total_ - finished)).count();
    text += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  // A line that wraps cannot be drawn over.
  if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    text.resize(std::min<std::size_t>(text.size(), size.ws_col - 1));
  std::cerr << fmt::format("{}{}\r", text, kEraseLine);
  is_shown_ = true;
  drawn_ = now;
}

void Progress::hide() {
  if (is_shown_) std::cerr << kEraseLine;
  is_shown_ = false;
}

}  // namespace dumpdiag::triage
