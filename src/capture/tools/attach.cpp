#include "capture/tools/attach.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "capture/tools/run.hpp"

namespace dumpdiag::capture {
namespace {

/// As long as the JDK's tools wait for a JVM to start listening.
constexpr std::chrono::seconds kListenTime(10);
constexpr std::chrono::milliseconds kListenPause(10);

int complain(std::string_view what) {
  const std::string line = fmt::format("{}: {}\n", what, last_error());
  return static_cast<int>(write(STDOUT_FILENO, line.data(), line.size()) < 0) + 1;
}

/// To the socket of this name in the working folder, if it is this JVM that listens there. Containers that share a /tmp
/// may have the same ids, and anybody can make a socket in it.
Descriptor connect_to(const std::string& name, const Process& jvm) {
  Descriptor line(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  name.copy(std::data(address.sun_path), sizeof address.sun_path - 1);
  ucred peer{};
  socklen_t size = sizeof peer;
  // gVisor answers with the caller's own id.
  const bool is_the_jvm = connect(line.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
                          getsockopt(line.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                          (peer.pid == jvm.pid || peer.pid == getpid());
  return is_the_jvm ? std::move(line) : Descriptor();
}

/// On SIGQUIT a JVM starts to listen if it finds this file, and otherwise prints a dump to its own output. So it gets
/// one signal, and only once the file is there.
Descriptor wake(const std::string& socket_name, const Process& jvm) {
  const std::string request = fmt::format(".attach_pid{}", jvm.inner_pid);
  // One that was left behind would never be removed, or may be somebody else's.
  unlink(request.c_str());
  if (!Descriptor(open(request.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)))
    return Descriptor();
  // A time-out's SIGTERM must not leave the file behind.
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGTERM);
  sigprocmask(SIG_BLOCK, &endings, nullptr);
  Descriptor line;
  const auto end = std::chrono::steady_clock::now() + kListenTime;
  const timespec pause{0, std::chrono::nanoseconds(kListenPause).count()};
  for (bool waits = kill(jvm.pid, SIGQUIT) == 0; waits && !line;) {
    waits = sigtimedwait(&endings, nullptr, &pause) < 0 && std::chrono::steady_clock::now() < end;
    line = connect_to(socket_name, jvm);
  }
  unlink(request.c_str());
  sigprocmask(SIG_UNBLOCK, &endings, nullptr);
  return line;
}

/// The answer is a status on a line of its own, and then the text.
int copy_answer(const Descriptor& line) {
  std::string answer;
  std::array<char, std::size_t{64} << 10> block{};
  for (ssize_t count = 0; (count = read(line.number(), block.data(), block.size())) > 0;)
    answer.append(block.data(), count);
  const bool is_done = answer.starts_with("0\n");
  if (answer.empty()) answer = "\nthe JVM hung up without an answer\n";
  return Descriptor(dup(STDOUT_FILENO)).write(std::string_view(answer).substr(answer.find('\n') + 1)) && is_done ? 0
                                                                                                                 : 1;
}

}  // namespace

int ask_jvm(const Process& jvm, std::string_view operation, std::string_view argument) {
  // A link among a container's files would be followed among ours.
  const int links = has_own_files(jvm) ? O_NOFOLLOW : 0;
  Descriptor folder(open(jvm.path("root/tmp").c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC | links));
  // The files of a JVM with capabilities are hidden even from its user.
  if (!folder && errno == EACCES) folder = Descriptor(open("/tmp", O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (!folder) return complain("cannot open the JVM's /tmp");
  // Java 8 answers nobody but its own user and group.
  if (geteuid() == 0 && jvm.owner != User{geteuid(), getegid()} && !become(jvm.owner))
    return complain("cannot act as the JVM's user");
  if (fchdir(folder.number()) != 0) return complain("cannot enter the JVM's /tmp");

  const std::string socket_name = fmt::format(".java_pid{}", jvm.inner_pid);
  Descriptor line = connect_to(socket_name, jvm);
  if (!line && jvm.catches_quit) line = wake(socket_name, jvm);
  if (!line) return complain(kNoAnswer);
  // The protocol's version, the operation and three arguments, each with a zero after it.
  const std::string request = fmt::format("1{0}{1}{0}{2}{0}{0}{0}", '\0', operation, argument);
  if (send(line.number(), request.data(), request.size(), MSG_NOSIGNAL) < 0) return complain("cannot ask the JVM");
  return copy_answer(line);
}

}  // namespace dumpdiag::capture
