#include "input/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {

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

namespace {

using namespace std::string_view_literals;
using Kind = Packing::Kind;

constexpr auto kPackings = std::to_array<Packing>({
    {0, "\x1F\x8B", Kind::Compression, archive_read_support_filter_gzip},
    {0, "\x1F\x9D", Kind::Compression, archive_read_support_filter_compress},
    {4, "1AY&SY", Kind::Compression, archive_read_support_filter_bzip2},
    {0, "\xFD\x37zXZ", Kind::Compression, archive_read_support_filter_xz},
    {0, "\x28\xB5\x2F\xFD", Kind::Compression, archive_read_support_filter_zstd},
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
/// A support bundle has a few thousand files. Archives of archives can have billions.
constexpr std::uint64_t kMaxMembers = 200'000;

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

}  // namespace

const Packing* find_packing(std::string_view head) {
  const auto* packing = std::ranges::find_if(kPackings, [&](const Packing& known) {
    return head.size() > known.offset && head.substr(known.offset).starts_with(known.signature);
  });
  return packing == kPackings.end() ? nullptr : packing;
}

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

Archive::Archive(std::string name, std::unique_ptr<PeekedStream> source, int descriptor, const Packing& packing,
                 Allowance& allowance, std::vector<Skipped>& skipped)
    : name_(std::move(name)),
      source_(std::move(source)),
      packing_(packing),
      allowance_(allowance),
      skipped_(skipped),
      handle_(archive_read_new(), archive_read_free) {
  if (!handle_) throw std::bad_alloc();
  if (packing.kind == Kind::Compression) {
    archive_read_support_format_raw(handle_.get());
    archive_read_support_format_empty(handle_.get());
  }
  // Anything but OK means that libarchive would run an external program.
  at_end_ = packing.enable(handle_.get()) != ARCHIVE_OK || open(descriptor) != ARCHIVE_OK;
  if (at_end_) report_failure(name_);
}

int Archive::open(int descriptor) {
  const auto start = static_cast<off_t>(source_->head().size());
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
      return static_cast<la_ssize_t>(self.source_->read(self.buffer_));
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
                                            to_utf8(name_), kMaxHeldBytes >> 20));
    }
    buffer_.resize(size + kReadBytes);
    count = source_->read(std::span(buffer_).subspan(size));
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
      allowance_.spend_member(name_);
      at_end_ = packing_.kind == Kind::Compression;
      if (accept_member(entry)) return member_;
    } else {
      at_end_ = true;
      if (source_error_ || (status != ARCHIVE_EOF && !reported_)) report_failure(name_);
      if (status == ARCHIVE_EOF && member_.empty()) skipped_.push_back({name_, Skipped::Reason::Empty});
    }
  }
  return std::nullopt;
}

bool Archive::accept_member(archive_entry* entry) {
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) return false;
  const char* path = archive_entry_pathname(entry);
  member_ = packing_.kind == Kind::Compression ? name_ : fmt::format("{}!{}", name_, path == nullptr ? "?" : path);
  member_bytes_ = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
  member_expands_ = packing_.kind == Kind::Plain ? archive_entry_sparse_count(entry) > 0 : packing_.kind != Kind::Solid;
  member_failed_ = false;
  if (archive_entry_is_encrypted(entry) != 0) {
    skipped_.push_back({member_, Skipped::Reason::Encrypted});
    reported_ = true;
    return false;
  }
  if (packing_.kind == Kind::Solid) allowance_.spend_bytes(member_bytes_, member_);
  return true;
}

void Archive::expect_whole_member() const {
  // Its head has been counted already.
  if (member_expands_ && member_bytes_ > kReadBytes) allowance_.expect_bytes(member_bytes_ - kReadBytes, member_);
}

std::size_t Archive::read(std::span<char> buffer) {
  if (member_failed_) return 0;
  const la_ssize_t count = archive_read_data(handle_.get(), buffer.data(), buffer.size());
  if (count < 0) {
    member_failed_ = true;
    report_failure(member_);
    return 0;
  }
  if (member_expands_) allowance_.spend_bytes(count, member_);
  return count;
}

void Archive::report_failure(const std::string& source) {
  if (source_error_) std::rethrow_exception(source_error_);
  reported_ = true;
  const char* words = archive_error_string(handle_.get());
  const std::string detail(trim(words == nullptr ? "" : words));
  // A 7z archive can have even its list of members encrypted.
  if (detail.find("ncrypt") != std::string::npos) {
    skipped_.push_back({source, Skipped::Reason::Encrypted});
  } else {
    skipped_.push_back({source, Skipped::Reason::Damaged, detail});
  }
}

}  // namespace dumpdiag::input
