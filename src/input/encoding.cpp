#include "input/encoding.hpp"

#include <unicode/ucsdet.h>

#include <vector>

namespace dumpdiag::input {
namespace {

class DecodedStream final : public ByteStream {
 public:
  DecodedStream(ByteStream& source, std::string_view head) : source_(source), decoder_(head) {}

  std::size_t read(std::span<char> buffer) override {
    while (ready_.empty()) {
      const std::size_t count = source_.read(block_);
      if (count == 0) return 0;
      ready_ = decoder_.convert({block_.data(), count}, false);
    }
    const std::size_t count = ready_.copy(buffer.data(), buffer.size());
    ready_.remove_prefix(count);
    return count;
  }

 private:
  static constexpr std::size_t kBlockBytes = std::size_t{64} << 10;

  ByteStream& source_;
  Decoder decoder_;
  std::vector<char> block_ = std::vector<char>(kBlockBytes);
  std::string_view ready_;
};

}  // namespace

Decoder::Decoder(std::string_view sample) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
  from_.adoptInstead(ucnv_open(ucsdet_getName(ucsdet_detect(detector.getAlias(), &status), &status), &status));
  to_.adoptInstead(ucnv_open("UTF-8", &status));
}

std::string_view Decoder::convert(std::string_view bytes, bool is_last) {
  // No byte grows to more than three, and the start of a character may be left from the last call.
  text_.resize(3 * (bytes.size() + 4));
  char* end = text_.data();
  const char* next = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(to_.getAlias(), from_.getAlias(), &end, end + text_.size(), &next, next + bytes.size(), pivot_.data(),
                 &pivot_begin_, &pivot_end_, pivot_.data() + pivot_.size(), 0, static_cast<UBool>(is_last), &status);
  return {text_.data(), end};
}

std::unique_ptr<ByteStream> decode(ByteStream& source, std::string_view head) {
  return std::make_unique<DecodedStream>(source, head);
}

}  // namespace dumpdiag::input
