#include "dumpdiag/capture/capture.hpp"

#include <fmt/format.h>

#include "capture/dumper.hpp"
#include "capture/folder.hpp"

namespace dumpdiag::capture {
namespace {

/// A watch takes these many more once it has seen a stall, to show whether that lasts.
constexpr std::size_t kDumpsAfterStall = 2;

class Series {
 public:
  Series(const Plan& plan, const Progress& progress, Capture& capture)
      : plan_(plan),
        progress_(progress),
        capture_(capture),
        dumper_(plan, interrupts_, capture.warnings),
        folder_(plan.folder.empty() ? new_folder_name(std::to_string(plan.pid)) : plan.folder) {
    capture.folder = folder_.path();
    folder_.warn_of_earlier_dumps(capture.warnings);
    progress(fmt::format("capturing {} into {}", dumper_.process().title(), folder_.path()));
    if (const std::string caution = dumper_.caution(); !caution.empty()) progress(caution);
  }

  void take(std::size_t total) {
    while (capture_.files.size() < total && goes_on_) {
      const TakenDump shot = take_one(plan_.lock_owners);
      progress_(fmt::format("dump {} of {}: {} thread{}, with {}", capture_.files.size(), total, shot.thread_count,
                            shot.thread_count == 1 ? "" : "s", shot.tool));
    }
  }

  void watch(const ShowsStall& shows_stall) {
    progress_(fmt::format("watching for a stall, and keeping the last {} dumps", plan_.count));
    const auto end = std::chrono::steady_clock::now() + plan_.watch;
    do {
      take_one(plan_.lock_owners == LockOwners::Always ? LockOwners::Always : LockOwners::Never);
      if (capture_.files.size() > plan_.count) {
        Folder::remove(capture_.files.front());
        capture_.files.erase(capture_.files.begin());
      }
      if (shows_stall(capture_.files)) {
        progress_("the dumps show a stall");
        return take(capture_.files.size() + kDumpsAfterStall);
      }
    } while (goes_on_ && std::chrono::steady_clock::now() + plan_.interval < end);
    if (goes_on_)
      capture_.warnings.push_back({"no-stall", "no stall was seen in that time. The report is of the last dumps"});
  }

 private:
  TakenDump take_one(LockOwners owners) {
    if (!capture_.files.empty()) interrupts_.sleep(plan_.interval);
    TakenDump shot = dumper_.take(owners);
    capture_.files.push_back(folder_.add(shot.text));
    goes_on_ = !shot.is_last;
    return shot;
  }

  const Plan& plan_;
  const Progress& progress_;
  Capture& capture_;
  Interrupts interrupts_;
  Dumper dumper_;
  Folder folder_;
  bool goes_on_ = true;
};

}  // namespace

Capture take_series(const Plan& plan, const Progress& progress, const ShowsStall& shows_stall) {
  Capture capture;
  try {
    Series series(plan, progress, capture);
    plan.watch.count() > 0 ? series.watch(shows_stall) : series.take(plan.count);
  } catch (const Interrupted& interrupted) {
    capture.signal = interrupted.signal;
  } catch (const CaptureError& failure) {
    if (capture.files.empty()) throw;
    capture.warnings.push_back({failure.code(), fmt::format("the series ends after {} of {} dumps: {}",
                                                            capture.files.size(), plan.count, failure.what())});
  }
  return capture;
}

}  // namespace dumpdiag::capture
