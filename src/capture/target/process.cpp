#include "capture/target/process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <optional>
#include <sstream>

#include "capture/descriptor.hpp"
#include "dumpdiag/capture/capture.hpp"
#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::capture {
namespace {

/// PF_KTHREAD in the kernel's sched.h.
constexpr std::uint64_t kKernelThread = 0x00200000;

std::vector<std::uint64_t> numbers_in(const std::string& text, int base = 10) {
  std::vector<std::uint64_t> numbers;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back(), base);
  }
  return numbers;
}

struct Stat {
  std::string name;
  char state;
  pid_t parent;
  std::uint64_t flags;
  std::uint64_t cpu_ticks;
  std::uint64_t start_ticks;
};

// 4711 (any name) S 1 4711 ...
std::optional<Stat> read_stat(const std::string& folder) {
  // Counted from 1, as in proc(5).
  constexpr std::size_t kState = 3, kParent = 4, kFlags = 9, kUserTime = 14, kSystemTime = 15, kStart = 22;
  const std::string text = read_file(folder + "/stat");
  const std::size_t open = text.find('(');
  const std::size_t close = text.rfind(") ");
  if (open == std::string::npos || close == std::string::npos) return std::nullopt;
  const auto fields = numbers_in(text.substr(close + 2));
  if (fields.size() <= kStart - kState) return std::nullopt;
  const auto field = [&](std::size_t number) { return fields[number - kState]; };
  std::string name = text.substr(open + 1, close - open - 1);
  // A program chooses its own name, which must not add lines to a record.
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '?');
  return Stat{input::to_utf8(name),
              text[close + 2],
              static_cast<pid_t>(field(kParent)),
              field(kFlags),
              field(kUserTime) + field(kSystemTime),
              field(kStart)};
}

/// A `status` file, with lines like "Uid:  1000  1000  1000  1000".
class Status {
 public:
  explicit Status(const std::string& folder) : text_(read_file(folder + "/status")) {}

  /// The number at `place` in the line, or its last one if it has fewer.
  std::uint64_t number(std::string_view key, std::size_t place = 0) const {
    const auto all = numbers(key);
    return all.empty() ? 0 : all[std::min(place, all.size() - 1)];
  }

  bool has_signal(std::string_view key, int signal) const {
    const auto mask = numbers(key, 16);
    return !mask.empty() && (mask.front() >> (signal - 1) & 1) != 0;
  }

  std::vector<std::uint64_t> numbers(std::string_view key, int base = 10) const {
    const std::string label = fmt::format("\n{}:", key);
    const std::size_t at = text_.find(label);
    if (at == std::string::npos) return {};
    const std::size_t start = at + label.size();
    return numbers_in(text_.substr(start, text_.find('\n', start) - start), base);
  }

 private:
  std::string text_;
};

double seconds_of(std::uint64_t ticks) {
  return static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double seconds_since_boot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

std::optional<Task> read_task(const std::string& folder, double now) {
  const auto stat = read_stat(folder);
  const Status status(folder);
  const auto id = static_cast<pid_t>(status.number("Pid"));
  if (!stat || stat->state == 'Z' || stat->state == 'X' || id == 0) return std::nullopt;
  const auto inner_ids = status.numbers("NSpid");
  // The scheduler counts nanoseconds, where the kernel is built to show them. In a tick a thread can do a lot unseen.
  const auto schedule = numbers_in(read_file(folder + "/schedstat"));
  const bool is_fine = !schedule.empty() && schedule.front() > 0;
  return Task{.id = id,
              .inner_id = inner_ids.empty() ? id : static_cast<pid_t>(inner_ids.back()),
              .name = stat->name,
              .state = stat->state,
              .cpu_ms = is_fine ? static_cast<double>(schedule.front()) / 1e6 : seconds_of(stat->cpu_ticks) * 1e3,
              .age_s = std::max(0.0, now - seconds_of(stat->start_ticks)),
              .tracer = static_cast<pid_t>(status.number("TracerPid")),
              .has_stop_pending = status.has_signal("SigPnd", SIGSTOP) || status.has_signal("ShdPnd", SIGSTOP)};
}

std::string folder_of(pid_t pid) { return fmt::format("/proc/{}", pid); }

Process read_process(pid_t pid, const Stat& stat) {
  constexpr std::size_t kEffective = 1;
  const Status status(folder_of(pid));
  const auto inner_ids = status.numbers("NSpid");
  Process process{.pid = pid,
                  .inner_pid = inner_ids.empty() ? pid : static_cast<pid_t>(inner_ids.back()),
                  .parent = stat.parent,
                  .start_ticks = stat.start_ticks,
                  .name = stat.name,
                  .owner = {static_cast<uid_t>(status.number("Uid", kEffective)),
                            static_cast<gid_t>(status.number("Gid", kEffective))},
                  .catches_quit = status.has_signal("SigCgt", SIGQUIT),
                  .has_own_pids = inner_ids.size() > 1};
  const double now = seconds_since_boot();
  std::error_code error;
  for (std::filesystem::directory_iterator entry(process.path("task"), error), end; entry != end;
       entry.increment(error)) {
    if (auto task = read_task(entry->path().string(), now)) process.tasks.push_back(std::move(*task));
  }
  std::ranges::sort(process.tasks, {}, &Task::id);
  return process;
}

/// False also if we may not look.
bool has_other(const Process& process, const std::string& folder) {
  std::error_code error;
  return !std::filesystem::equivalent(folder, process.path("root" + folder), error) && !error;
}

}  // namespace

std::string Process::title() const { return fmt::format("process {} ({})", pid, name); }

std::string Process::path(std::string_view entry) const { return fmt::format("{}/{}", folder_of(pid), entry); }

const Task* Process::main_task() const {
  const auto main = std::ranges::find(tasks, pid, &Task::id);
  return main == tasks.end() ? nullptr : &*main;
}

bool Process::is_stopped() const { return std::ranges::any_of(tasks, &Task::is_stopped); }

pid_t Process::tracer() const {
  const auto traced = std::ranges::find_if(tasks, &Task::tracer);
  return traced == tasks.end() ? 0 : traced->tracer;
}

Process find_process(pid_t pid) {
  if (!read_stat("/proc/self")) {
    throw CaptureError("no-process",
                       "capture needs Linux, with /proc mounted for its own PID namespace. Take the dumps by hand, and "
                       "give them to dumpdiag analyze");
  }
  const auto stat = read_stat(folder_of(pid));
  if (!stat) {
    throw CaptureError("no-process", fmt::format("there is no process {}. Find its id with ps or jcmd -l; a process in "
                                                 "a container has another id outside it",
                                                 pid));
  }
  if (const auto leader = static_cast<pid_t>(Status(folder_of(pid)).number("Tgid")); leader != pid && leader != 0) {
    throw CaptureError("not-a-process", fmt::format("{} is a thread of {}. Run dumpdiag capture {}, which dumps all of "
                                                    "its threads",
                                                    pid, title_of(leader), leader));
  }
  if ((stat->flags & kKernelThread) != 0) {
    throw CaptureError(
        "not-a-process",
        fmt::format("{0} ({1}) is a kernel thread. As root, cat /proc/{0}/stack shows where it is", pid, stat->name));
  }
  if (pid == getpid()) throw CaptureError("not-a-process", fmt::format("{} is dumpdiag itself. Check the id", pid));
  Process process = read_process(pid, *stat);
  if (process.tasks.empty()) {
    throw CaptureError("process-ended", fmt::format("{} has ended, and only waits for its parent to notice. If "
                                                    "something hangs, capture the parent",
                                                    process.title()));
  }
  return process;
}

Process look_again(const Process& process) {
  const auto stat = read_stat(folder_of(process.pid));
  const bool is_another = stat && stat->start_ticks != process.start_ticks;
  if (stat && !is_another) {
    if (Process now = read_process(process.pid, *stat); !now.tasks.empty()) return now;
  }
  throw CaptureError("process-ended", fmt::format("{} has ended{}. If it was restarted, capture the new process",
                                                  process.title(), is_another ? ", and another has its id" : ""));
}

bool has_private_tmp(const Process& process) {
  return !process.has_own_pids && !has_own_files(process) && has_other(process, "/tmp");
}

bool has_own_files(const Process& process) { return has_other(process, "/"); }

std::vector<Listed> list_processes() {
  std::vector<Listed> all;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; entry != end; entry.increment(error)) {
    const auto pid = static_cast<pid_t>(numbers_in(entry->path().filename().string()).at(0));
    const auto stat = pid == 0 || pid == getpid() ? std::nullopt : read_stat(folder_of(pid));
    // One whose main thread has ended looks like one that has.
    if (stat && (stat->flags & kKernelThread) == 0 &&
        (stat->state != 'Z' || Status(folder_of(pid)).number("Threads") > 1))
      all.push_back({pid, stat->parent, stat->start_ticks, stat->name});
  }
  return all;
}

std::vector<pid_t> children_of(const Process& process) {
  std::vector<pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator task(process.path("task"), error), end; task != end; task.increment(error)) {
    for (const auto child : numbers_in(read_file(task->path() / "children")))
      children.push_back(static_cast<pid_t>(child));
  }
  return children;
}

std::string program_of(pid_t pid) {
  const auto stat = read_stat(folder_of(pid));
  return stat ? stat->name : "";
}

std::string title_of(pid_t pid) {
  const auto stat = read_stat(folder_of(pid));
  return stat ? Process{.pid = pid, .name = stat->name}.title() : fmt::format("process {}", pid);
}

}  // namespace dumpdiag::capture
