#include "capture/target/sockets.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/tcp.h>

#include <array>
#include <sstream>

#include "capture/descriptor.hpp"

namespace dumpdiag::capture {
namespace {

// 0500000A:1538     The address is in words of the machine's byte order, one for IPv4 and four for IPv6.
std::string peer_in(const std::string& text) {
  constexpr std::size_t kWordDigits = 8;
  constexpr int kHex = 16;
  const std::size_t colon = text.find(':');
  const auto port = std::stoul(text.substr(colon + 1), nullptr, kHex);
  if (port == 0) return {};
  std::array<std::uint32_t, 4> words{};
  for (std::size_t i = 0; i < colon / kWordDigits; ++i)
    words.at(i) = static_cast<std::uint32_t>(std::stoul(text.substr(i * kWordDigits, kWordDigits), nullptr, kHex));
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  std::string_view address =
      inet_ntop(colon == kWordDigits ? AF_INET : AF_INET6, words.data(), buffer.data(), buffer.size());
  // A JVM reaches IPv4 through IPv6 sockets.
  if (constexpr std::string_view kMapped = "::ffff:"; address.starts_with(kMapped))
    address.remove_prefix(kMapped.size());
  return address.find(':') == std::string_view::npos ? fmt::format("{}:{}", address, port)
                                                     : fmt::format("[{}]:{}", address, port);
}

}  // namespace

const Socket* Sockets::find(std::uint64_t inode) {
  if (!by_inode_) {
    by_inode_.emplace();
    for (const char* table : {"net/tcp", "net/tcp6", "net/udp", "net/udp6"}) {
      std::istringstream lines(read_file(process_.path(table)));
      // 0: 0100007F:A3C2 0500000A:1538 01 00000000:00000000 00:00000000 00000000 1000 0 48213 ...
      for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string other;
        std::string remote;
        int state = 0;
        std::uint64_t number = 0;
        if (words >> other >> other >> remote >> std::hex >> state >> std::dec >> other >> other >> other >> other >>
            other >> number)
          by_inode_->emplace(number, Socket{peer_in(remote), state == TCP_LISTEN, state == TCP_SYN_SENT});
      }
    }
  }
  const auto found = by_inode_->find(inode);
  return found == by_inode_->end() ? nullptr : &found->second;
}

}  // namespace dumpdiag::capture
