#include "capture/target/system_calls.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "capture/descriptor.hpp"
#include "capture/target/sockets.hpp"
#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::capture {
namespace {

struct SystemCall {
  long number = -1;
  std::uint64_t first = 0;
  std::uint64_t second = 0;
};

// 45 0x5 0x7ffd3d5ff490 0x400 0x0 0x0 0x0 0x7ffd3d5ff468 0x7f2a4c0f1b2e     or "running"
SystemCall call_of(const Process& process, const Task& task) {
  SystemCall call;
  std::istringstream words(task.state == 'R' ? "" : read_file(process.path(fmt::format("task/{}/syscall", task.id))));
  return words >> call.number >> std::hex >> call.first >> call.second ? call : SystemCall();
}

/// Newer processors have only the newer calls.
#ifdef SYS_poll
constexpr long kPoll = SYS_poll;
constexpr long kEpollWait = SYS_epoll_wait;
#else
constexpr long kPoll = SYS_ppoll;
constexpr long kEpollWait = SYS_epoll_pwait;
#endif

bool is_among(long number, std::initializer_list<long> numbers) { return std::ranges::count(numbers, number) > 0; }

/// Its operation and its descriptor.
std::optional<Io> io_in(const SystemCall& call, const Process& process) {
  const auto descriptor = static_cast<int>(call.first);
  if (is_among(call.number, {SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_recvfrom, SYS_recvmsg}))
    return Io{"read", descriptor};
  if (is_among(call.number, {SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_sendto, SYS_sendmsg, SYS_sendfile}))
    return Io{"write", descriptor};
  if (is_among(call.number, {SYS_fsync, SYS_fdatasync})) return Io{"sync", descriptor};
  if (call.number == SYS_connect) return Io{"connect", descriptor};
  // A read with a time-out is a poll of one descriptor, which is in the process's memory.
  if (!is_among(call.number, {kPoll, SYS_ppoll}) || call.second != 1) return std::nullopt;
  const Descriptor memory(open(process.path("mem").c_str(), O_RDONLY | O_CLOEXEC));
  pollfd polled{};
  if (pread(memory.number(), &polled, sizeof polled, static_cast<off_t>(call.first)) != sizeof polled)
    return std::nullopt;
  return Io{(polled.events & POLLOUT) != 0 ? "write" : "read", polled.fd};
}

/// False for what is no endpoint, such as an eventfd or a listening socket.
bool name_endpoint(Io& io, const Process& process, Sockets& sockets) {
  const std::string link = process.path(fmt::format("fd/{}", io.descriptor));
  std::error_code error;
  std::string target = std::filesystem::read_symlink(link, error).string();
  // The name says what it is. Asking the file itself would hang where its file system does.
  if (constexpr std::string_view kSocket = "socket:["; target.starts_with(kSocket)) {
    const Socket* socket = sockets.find(std::stoull(target.substr(kSocket.size())));
    if (socket != nullptr && socket->is_listening) return false;
    if (socket != nullptr && socket->is_connecting) io.operation = "connect";
    io.kind = "socket";
    target = socket == nullptr ? "" : socket->peer;
  } else if (target.starts_with("pipe:[")) {
    io.kind = "pipe";
    target.clear();
  } else if (target.starts_with('/')) {
    io.kind = target.starts_with("/dev/") ? "device" : "file";
  }
  std::ranges::replace_if(target, [](unsigned char c) { return c < ' '; }, '?');
  io.name = input::to_utf8(target);
  return !io.kind.empty();
}

}  // namespace

IoByThread find_io(const Process& process) {
  IoByThread found;
  Sockets sockets(process);
  for (const Task& task : process.tasks) {
    std::optional<Io> io = io_in(call_of(process, task), process);
    if (io && name_endpoint(*io, process, sockets)) found.emplace(task.id, std::move(*io));
  }
  return found;
}

std::string_view find_interruptible_call(const Process& process) {
  for (const Task& task : process.tasks) {
    const long number = call_of(process, task).number;
    if (is_among(number, {kEpollWait, SYS_epoll_pwait})) return "epoll_wait";
    if (is_among(number, {SYS_semop, SYS_semtimedop})) return "semop";
    if (number == SYS_rt_sigtimedwait) return "sigtimedwait";
  }
  return {};
}

bool only_awaits_child(const Process& process) {
  return process.tasks.size() == 1 && !children_of(process).empty() &&
         is_among(call_of(process, process.tasks.front()).number, {SYS_wait4, SYS_waitid, SYS_rt_sigsuspend});
}

}  // namespace dumpdiag::capture
