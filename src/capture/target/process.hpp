#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What /proc says of a live process.
namespace dumpdiag::capture {

struct User {
  uid_t uid = 0;
  gid_t gid = 0;

  bool operator==(const User&) const = default;
};

/// One thread at one moment.
struct Task {
  pid_t id = 0;
  pid_t inner_id = 0;  ///< in the process's own PID namespace
  std::string name{};
  char state = '?';  ///< as ps shows it
  double cpu_ms = 0;
  double age_s = 0;
  pid_t tracer = 0;
  bool has_stop_pending = false;

  bool is_stopped() const { return state == 'T' || state == 't'; }
};

/// One process at one moment.
struct Process {
  pid_t pid = 0;
  pid_t inner_pid = 0;  ///< in its own PID namespace
  pid_t parent = 0;
  std::uint64_t start_ticks = 0;  ///< tells it from a later process with the same pid
  std::string name{};
  User owner{};
  bool catches_quit = false;
  bool has_own_pids = false;  ///< it is in another PID namespace, as in a container
  std::vector<Task> tasks{};  ///< those that have not ended, by id

  /// "process 4711 (java)", for messages.
  std::string title() const;
  std::string path(std::string_view entry) const;
  /// Null if it has ended and left the others running.
  const Task* main_task() const;
  bool is_stopped() const;
  /// Whoever traces any of its threads, or 0.
  pid_t tracer() const;
};

/// Throws `CaptureError` unless `pid` is a live process that has stacks to dump.
Process find_process(pid_t pid);
/// The same process now. Throws `CaptureError` if it has ended, even if another has its pid.
Process look_again(const Process& process);
/// Whether it has this machine's files but a /tmp of its own, as with systemd's PrivateTmp.
bool has_private_tmp(const Process& process);
/// Whether it has another root folder, as in a container.
bool has_own_files(const Process& process);
/// Whether its program was built by Go.
bool is_go_program(const Process& process);
/// A process as a list of all shows it.
struct Listed {
  pid_t pid = 0;
  pid_t parent = 0;
  std::uint64_t start_ticks = 0;
  std::string name{};
};

/// Every live process that has a program, other than this one.
std::vector<Listed> list_processes();
/// Those of all its threads, where the kernel lists them.
std::vector<pid_t> children_of(const Process& process);
/// Its name, or nothing if it has ended.
std::string program_of(pid_t pid);
/// "process 4711 (strace)", or less if it has ended.
std::string title_of(pid_t pid);

}  // namespace dumpdiag::capture
