#include "input/containers/layer.hpp"

#include <fmt/format.h>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {
namespace {

/// A support bundle has a few thousand files. Archives of archives can have billions.
constexpr std::uint64_t kMaxMembers = 200'000;

}  // namespace

void Allowance::spend_bytes(std::uint64_t count, const std::string& source) {
  expect_bytes(count, source);
  bytes_ += count;
}

void Allowance::expect_bytes(std::uint64_t count, const std::string& source) const {
  if (count <= max_bytes_ - bytes_) return;
  throw InputError("limit", fmt::format("{}: unpacking passes the limit of {} bytes. Raise it with --max-expanded, or "
                                        "unpack the dumps and name only them",
                                        to_utf8(source), max_bytes_));
}

void Allowance::spend_member(const std::string& source) {
  if (++members_ <= kMaxMembers) return;
  throw InputError("limit",
                   fmt::format("{}: archives pass the limit of {} members. Unpack the dumps and name only them",
                               to_utf8(source), kMaxMembers));
}

}  // namespace dumpdiag::input
