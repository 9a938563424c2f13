#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "capture/target/process.hpp"

namespace dumpdiag::capture {

struct Socket {
  std::string peer{};  ///< "10.0.0.5:5432"; empty if it has none
  bool is_listening = false;
  bool is_connecting = false;
};

/// The TCP and UDP sockets of a process's network. The kernel is slow to list them, so that waits until one is wanted.
class Sockets {
 public:
  explicit Sockets(const Process& process) : process_(process) {}

  const Socket* find(std::uint64_t inode);

 private:
  const Process& process_;
  std::optional<std::unordered_map<std::uint64_t, Socket>> by_inode_;
};

}  // namespace dumpdiag::capture
