#include "parse/finding/read_ahead.hpp"

#include <system_error>
#include <utility>

#include "dumpdiag/input/sources.hpp"

namespace dumpdiag::parse {
namespace {

/// Ends early once nobody wants the rest, so that an error in an earlier file is reported at once.
class Abandonable final : public input::ByteStream {
 public:
  Abandonable(input::ByteStream& text, const std::atomic<bool>& is_over) : text_(text), is_over_(is_over) {}
  std::size_t read(std::span<char> buffer) override { return is_over_ ? 0 : text_.read(buffer); }

 private:
  input::ByteStream& text_;
  const std::atomic<bool>& is_over_;
};

}  // namespace

ReadAhead::ReadAhead(std::vector<std::string> files, std::size_t window) : files_(std::move(files)), window_(window) {
  for (std::size_t place = 0; place < files_.size(); ++place) places_.emplace(files_[place], place);
}

std::optional<Yield> ReadAhead::take(const std::string& source, ParsedInput& parsed) {
  const auto found = places_.find(source);
  if (found == places_.end()) return std::nullopt;
  const std::size_t place = found->second;
  started_.erase(started_.begin(), started_.lower_bound(place));
  start_after(place);
  auto reading = started_.extract(place);
  const std::unique_ptr<Part> part = reading ? reading.mapped().get() : nullptr;
  if (!part || !part->yield || !parsed.absorb(part->parsed)) return std::nullopt;
  return part->yield;
}

std::unique_ptr<ReadAhead::Part> ReadAhead::read(const std::string& file) const {
  try {
    auto part = std::make_unique<Part>();
    // What is packed counts against the whole run's allowance, so there is none here.
    input::for_each_text({file}, 0, [&](const std::string& source, input::ByteStream& text) {
      Abandonable wanted(text, is_over_);
      part->yield = scan_text(source, wanted, part->parsed);
    });
    return part;
  } catch (const std::exception&) {
    return nullptr;
  }
}

void ReadAhead::start_after(std::size_t place) {
  try {
    for (next_ = std::max(next_, place + 1); next_ < files_.size() && next_ <= place + window_; ++next_) {
      started_.emplace(next_, std::async(std::launch::async, [this, ahead = next_] { return read(files_[ahead]); }));
    }
  } catch (const std::system_error&) {
    // A container may allow fewer threads than it shows cores.
    window_ = 0;
  }
}

}  // namespace dumpdiag::parse
