// A native process for capture's tests, whose thread "courier" blocks in the call that its argument names.

#include <arpa/inet.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace courier {

/// To a port of this machine that takes the connection, and then neither reads nor writes.
int connect_to_mute_peer() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int line = socket(AF_INET, SOCK_STREAM, 0);
  if (listener < 0 || line < 0 || bind(listener, generic, size) != 0 || listen(listener, 1) != 0 ||
      getsockname(listener, generic, &size) != 0 || connect(line, generic, size) != 0)
    std::abort();
  std::printf("port %d\n", ntohs(address.sin_port));
  return line;
}

void deliver(int descriptor) {
  static const std::array<char, 1 << 16> parcel{};
  while (write(descriptor, parcel.data(), parcel.size()) > 0) {
  }
}

}  // namespace courier

int main(int argc, char** argv) {
  const std::string_view call = argc > 1 ? argv[1] : "";
  // Under Yama only an ancestor may trace a process, unless it agrees.
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  int descriptor = STDOUT_FILENO;
  if (call == "socket") descriptor = courier::connect_to_mute_peer();
  std::puts("ready");
  std::fflush(stdout);
  if (call == "epoll") {
    // It takes any failure for the end, as careless event loops do.
    epoll_event event{};
    return epoll_wait(epoll_create1(0), &event, 1, -1);
  }
  if (std::array<int, 2> ends{}; call == "stdout" && pipe(ends.data()) == 0) dup2(ends[1], STDOUT_FILENO);
  pthread_setname_np(pthread_self(), "courier");
  courier::deliver(descriptor);
}
