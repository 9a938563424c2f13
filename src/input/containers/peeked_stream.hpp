#pragma once

#include <string>
#include <string_view>

#include "dumpdiag/input/bytes.hpp"

namespace dumpdiag::input {

/// A stream whose start can be looked at before it is read, so that pipes and archive members can be identified too.
class PeekedStream final : public ByteStream {
 public:
  explicit PeekedStream(ByteStream& source);

  /// The first few kilobytes.
  std::string_view head() const { return head_; }
  /// A log that was truncated while it was open starts with as many zeros as it had bytes.
  void drop_leading_zeros();
  std::size_t read(std::span<char> buffer) override;

 private:
  void fill_head();

  ByteStream& source_;
  std::string head_;
  std::size_t served_ = 0;
  bool at_end_ = false;
};

}  // namespace dumpdiag::input
