#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dumpdiag/input/sources.hpp"
#include "input/containers/peeked_stream.hpp"

namespace dumpdiag::input {

/// What is left of a run's allowance for unpacking. Each method throws `InputError` once it is used up.
class Allowance {
 public:
  explicit Allowance(std::uint64_t max_bytes) : max_bytes_(max_bytes) {}

  void spend_bytes(std::uint64_t count, const std::string& source);
  /// Spends nothing, but fails early if `count` more bytes would be too many.
  void expect_bytes(std::uint64_t count, const std::string& source) const;
  void spend_member(const std::string& source);

 private:
  std::uint64_t max_bytes_;
  std::uint64_t bytes_ = 0;
  std::uint64_t members_ = 0;
};

/// A file or member that is packed in some way.
struct Packed {
  std::string name;
  std::unique_ptr<PeekedStream> bytes;
  int descriptor;  ///< of the file behind `bytes`, or -1
  Allowance& allowance;
  std::vector<Skipped>& skipped;  ///< for trouble that does not stop the run
};

/// One layer of packing, read in memory. As a stream, it is the bytes of the current member.
class Layer : public ByteStream {
 public:
  explicit Layer(Packed packed) : packed_(std::move(packed)) {}

  const std::string& name() const { return packed_.name; }
  /// Moves to the next member that is a readable file, and returns its source name. A compressed file is an archive of
  /// one member, with the file's own name.
  virtual std::optional<std::string> next_member() = 0;
  /// Says that the member will be read to its end, so that one which is too large is refused at once.
  virtual void expect_whole_member() const {}
  /// More than 1 where a library has undone the same compression several times over.
  virtual std::size_t depth() const { return 1; }
  /// Whether the current member could not be read to its end.
  bool member_failed() const { return member_failed_; }

 protected:
  Packed& packed() { return packed_; }
  const Packed& packed() const { return packed_; }
  void start_member() { member_failed_ = false; }
  void fail(const std::string& source, Skipped::Reason reason, std::string detail = {}) {
    member_failed_ = true;
    packed_.skipped.push_back({source, reason, std::move(detail)});
  }

 private:
  Packed packed_;
  bool member_failed_ = false;
};

// Each gives the layer if the bytes have its signature, and otherwise null, leaving `packed` as it was.
std::unique_ptr<Layer> open_archive(Packed& packed);
std::unique_ptr<Layer> open_gzip(Packed& packed);
/// Its one member is the text of its thread dumps.
std::unique_ptr<Layer> open_flight_recording(Packed& packed);

}  // namespace dumpdiag::input
