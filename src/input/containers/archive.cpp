// Archives and compression, through libarchive.

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <exception>

#include "dumpdiag/input/characters.hpp"
#include "input/containers/layer.hpp"

namespace dumpdiag::input {
namespace {

struct Packing {
  enum class Kind : std::uint8_t {
    Compression,  ///< one nameless member
    Plain,        ///< members as they are
    Compressed,   ///< members compressed one by one
    Solid,        ///< members compressed together, and listed at the end: skipping one unpacks it
  };

  std::size_t offset;
  std::string_view signature;
  Kind kind;
  int (*enable)(archive*);
};

using namespace std::string_view_literals;
using Kind = Packing::Kind;

constexpr auto kPackings = std::to_array<Packing>({
    {0, "\x1F\x9D", Kind::Compression, archive_read_support_filter_compress},
    {4, "1AY&SY", Kind::Compression, archive_read_support_filter_bzip2},
    {0, "\xFD\x37zXZ", Kind::Compression, archive_read_support_filter_xz},
    {0, "\x28\xB5\x2F\xFD", Kind::Compression, archive_read_support_filter_zstd},
    {0, "P*M\x18", Kind::Compression, archive_read_support_filter_zstd},  // pzstd starts with a frame to skip
    {0, "\x04\x22\x4D\x18", Kind::Compression, archive_read_support_filter_lz4},
    {0, "PK\x03\x04", Kind::Compressed, archive_read_support_format_zip},
    {0, "7z\xBC\xAF\x27\x1C", Kind::Solid, archive_read_support_format_7zip},
    {0, "Rar!\x1A\x07\x00"sv, Kind::Compressed, archive_read_support_format_rar},
    {0, "Rar!\x1A\x07\x01", Kind::Compressed, archive_read_support_format_rar5},
    {257, "ustar\0"sv, Kind::Plain, archive_read_support_format_tar},
    {257, "ustar  \0"sv, Kind::Plain, archive_read_support_format_tar},
});

constexpr std::size_t kReadBytes = std::size_t{64} << 10;
/// A 7z archive cannot be streamed, so one that comes from a pipe or another archive is held in memory.
constexpr std::size_t kMaxHeldBytes = std::size_t{256} << 20;

/// libarchive converts members' names to the thread's locale, and loses those that do not fit.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

class Archive final : public Layer {
 public:
  Archive(Packed packed, const Packing& packing);

  std::optional<std::string> next_member() override;
  void expect_whole_member() const override;
  std::size_t depth() const override { return std::max(archive_filter_count(handle_.get()) - 1, 1); }
  std::size_t read(std::span<char> buffer) override;

 private:
  int open(int descriptor);
  int open_in_memory();
  bool accept_member(archive_entry* entry);
  void report_failure(const std::string& source);

  const Packing& packing_;
  std::vector<char> buffer_;
  std::exception_ptr source_error_;  ///< carried past libarchive, which is C
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::string member_;
  std::uint64_t member_bytes_ = 0;  ///< as declared; 0 if it is not
  bool member_expands_ = false;
  bool reported_ = false;
  bool at_end_ = false;
};

Archive::Archive(Packed packed, const Packing& packing)
    : Layer(std::move(packed)), packing_(packing), handle_(archive_read_new(), archive_read_free) {
  if (!handle_) throw std::bad_alloc();
  if (packing.kind == Kind::Compression) {
    archive_read_support_format_raw(handle_.get());
    archive_read_support_format_empty(handle_.get());
  }
  // Anything but OK means that libarchive would run an external program.
  at_end_ = packing.enable(handle_.get()) != ARCHIVE_OK || open(this->packed().descriptor) != ARCHIVE_OK;
  if (at_end_) report_failure(name());
}

int Archive::open(int descriptor) {
  const auto start = static_cast<off_t>(packed().bytes->head().size());
  if (packing_.kind != Kind::Compression && descriptor >= 0 && ::lseek(descriptor, 0, SEEK_CUR) == start &&
      ::lseek(descriptor, 0, SEEK_SET) == 0) {
    return archive_read_open_fd(handle_.get(), descriptor, kReadBytes);
  }
  if (packing_.kind == Kind::Solid) return open_in_memory();
  buffer_.resize(kReadBytes);
  const auto read_source = [](archive* /*handle*/, void* data, const void** block) -> la_ssize_t {
    auto& self = *static_cast<Archive*>(data);
    *block = self.buffer_.data();
    try {
      return static_cast<la_ssize_t>(self.packed().bytes->read(self.buffer_));
    } catch (...) {
      self.source_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  return archive_read_open(handle_.get(), this, nullptr, read_source, nullptr);
}

int Archive::open_in_memory() {
  for (std::size_t count = 1; count > 0;) {
    const std::size_t size = buffer_.size();
    if (size + kReadBytes > kMaxHeldBytes) {
      throw InputError("limit", fmt::format("{}: a 7z archive in a pipe or another archive passes the limit of {} MiB. "
                                            "Save it as a file and name that",
                                            to_utf8(name()), kMaxHeldBytes >> 20));
    }
    buffer_.resize(size + kReadBytes);
    count = packed().bytes->read(std::span(buffer_).subspan(size));
    buffer_.resize(size + count);
  }
  return archive_read_open_memory(handle_.get(), buffer_.data(), buffer_.size());
}

std::optional<std::string> Archive::next_member() {
  const Utf8Locale locale;
  while (!at_end_) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
      packed().allowance.spend_member(name());
      at_end_ = packing_.kind == Kind::Compression;
      if (accept_member(entry)) return member_;
    } else {
      at_end_ = true;
      if (source_error_ || (status != ARCHIVE_EOF && !reported_)) report_failure(name());
      if (status == ARCHIVE_EOF && member_.empty()) fail(name(), Skipped::Reason::Empty);
    }
  }
  return std::nullopt;
}

bool Archive::accept_member(archive_entry* entry) {
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) return false;
  const char* path = archive_entry_pathname(entry);
  member_ = packing_.kind == Kind::Compression ? name() : fmt::format("{}!{}", name(), path == nullptr ? "?" : path);
  member_bytes_ = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
  member_expands_ = packing_.kind == Kind::Plain ? archive_entry_sparse_count(entry) > 0 : packing_.kind != Kind::Solid;
  start_member();
  if (archive_entry_is_encrypted(entry) != 0) {
    fail(member_, Skipped::Reason::Encrypted);
    reported_ = true;
    return false;
  }
  if (packing_.kind == Kind::Solid) packed().allowance.spend_bytes(member_bytes_, member_);
  return true;
}

void Archive::expect_whole_member() const {
  // Its head has been counted already.
  if (member_expands_ && member_bytes_ > kReadBytes)
    packed().allowance.expect_bytes(member_bytes_ - kReadBytes, member_);
}

std::size_t Archive::read(std::span<char> buffer) {
  if (member_failed()) return 0;
  const la_ssize_t count = archive_read_data(handle_.get(), buffer.data(), buffer.size());
  if (count < 0) {
    report_failure(member_);
    return 0;
  }
  if (member_expands_) packed().allowance.spend_bytes(count, member_);
  return count;
}

void Archive::report_failure(const std::string& source) {
  if (source_error_) std::rethrow_exception(source_error_);
  reported_ = true;
  const char* words = archive_error_string(handle_.get());
  const std::string detail(trim(words == nullptr ? "" : words));
  const auto says = [&](std::string_view word) { return detail.find(word) != std::string::npos; };
  // A 7z archive can have even its list of members encrypted.
  if (says("ncrypt")) return fail(source, Skipped::Reason::Encrypted);
  fail(source, says("CRC") || says("checksum") ? Skipped::Reason::Corrupt : Skipped::Reason::Damaged, detail);
}

}  // namespace

std::unique_ptr<Layer> open_archive(Packed& packed) {
  const std::string_view head = packed.bytes->head();
  const auto* packing = std::ranges::find_if(kPackings, [&](const Packing& known) {
    return head.size() > known.offset && head.substr(known.offset).starts_with(known.signature);
  });
  return packing == kPackings.end() ? nullptr : std::make_unique<Archive>(std::move(packed), *packing);
}

}  // namespace dumpdiag::input
