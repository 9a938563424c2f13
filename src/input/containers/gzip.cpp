// gzip, through zlib, since libarchive does not check its checksum.

#include <zlib.h>

#include <array>
#include <new>

#include "input/containers/layer.hpp"

namespace dumpdiag::input {
namespace {

constexpr std::string_view kGzipSignature = "\x1F\x8B";

class Gzip final : public Layer {
 public:
  explicit Gzip(Packed packed) : Layer(std::move(packed)) {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  std::optional<std::string> next_member() override {
    if (!std::exchange(is_started_, true)) return name();
    // A tar archive ends a little before the checksum. A large file that was left unread is not worth finishing.
    std::array<char, kBlockBytes> rest{};
    if (read(rest) > 0) read(rest);
    return std::nullopt;
  }

  std::size_t read(std::span<char> buffer) override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = static_cast<uInt>(buffer.size());
    while (stream_.avail_out == buffer.size() && !is_over_) inflate_some();
    const std::size_t count = buffer.size() - stream_.avail_out;
    packed().allowance.spend_bytes(count, name());
    return count;
  }

 private:
  static constexpr std::size_t kBlockBytes = std::size_t{64} << 10;

  void inflate_some() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
      stream_.avail_in = static_cast<uInt>(packed().bytes->read(block_));
    }
    // Files that were joined with cat are one file. Padding may follow the last.
    if (is_between_files_) {
      is_over_ = stream_.avail_in == 0 || *stream_.next_in != static_cast<Bytef>(kGzipSignature.front());
      if (is_over_) return;
      inflateReset(&stream_);
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    is_between_files_ = status == Z_STREAM_END;
    is_over_ = status != Z_OK && status != Z_STREAM_END;
    if (status == Z_BUF_ERROR) {
      fail(name(), Skipped::Reason::Damaged, "truncated gzip input");
    } else if (is_over_) {
      fail(name(), Skipped::Reason::Corrupt, stream_.msg == nullptr ? "" : stream_.msg);
    }
  }

  z_stream stream_{};
  std::vector<char> block_ = std::vector<char>(kBlockBytes);
  bool is_started_ = false;
  bool is_between_files_ = false;
  bool is_over_ = false;
};

}  // namespace

std::unique_ptr<Layer> open_gzip(Packed& packed) {
  return packed.bytes->head().starts_with(kGzipSignature) ? std::make_unique<Gzip>(std::move(packed)) : nullptr;
}

}  // namespace dumpdiag::input
