#include "dumpdiag/input/sources.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "dumpdiag/input/characters.hpp"
#include "input/containers/file_stream.hpp"
#include "input/containers/folder.hpp"
#include "input/containers/layer.hpp"
#include "input/encoding.hpp"

namespace dumpdiag::input {
namespace {

/// A .tar.gz is two layers, so a zip of nodes' tarballs of compressed logs, mailed in another zip, is five.
constexpr std::size_t kMaxLayers = 12;

[[noreturn]] void refuse_path(const std::string& path, int error) {
  throw InputError(error == ENOENT || error == ENOTDIR ? "missing-path" : "unreadable",
                   fmt::format("cannot read {}: {}", to_utf8(path), std::generic_category().message(error)));
}

/// A server's folder has hundreds of these, with thousands of classes each. The name alone is no proof: `jar` is how
/// dumps get packed on a machine without `zip`.
bool is_java_library(std::string_view archive, std::string_view member) {
  return member.ends_with(".class") && (archive.ends_with(".jar") || archive.ends_with(".war"));
}

/// Word's, Excel's and LibreOffice's files are zip archives, and have these members before their text.
bool is_part_of_document(std::string_view member) {
  return member.ends_with("![Content_Types].xml") || member.ends_with("!_rels/.rels") || member.ends_with("!mimetype");
}

bool is_document(std::string_view head) {
  return head.starts_with("%PDF-") || head.starts_with("{\\rtf") || head.starts_with("\xD0\xCF\x11\xE0");
}

bool is_binary(std::string_view head) {
  // One byte in ten of random data is a control character. Logs have a few, and UTF-16 has any number of zeros.
  constexpr std::ptrdiff_t kBytesPerControl = 25;
  const auto is_control = [](unsigned char c) { return c < ' ' && c != 0 && (c < '\b' || c > '\r') && c != '\x1B'; };
  return std::ranges::count_if(head, is_control) * kBytesPerControl >= std::ssize(head) - std::ranges::count(head, 0);
}

/// Text whose lines end in "\r" alone, with "\n" in its place.
class ReturnReplacer final : public ByteStream {
 public:
  explicit ReturnReplacer(ByteStream& source) : source_(source) {}

  static bool is_needed(std::string_view head) {
    // Converting "\r\n" twice gives "\r\r\n", which still ends in "\n".
    return head.find('\r') != std::string_view::npos &&
           std::ranges::count(head, '\r') > 3 * std::ranges::count(head, '\n');
  }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = source_.read(buffer);
    std::ranges::replace(buffer.first(count), '\r', '\n');
    return count;
  }

 private:
  ByteStream& source_;
};

/// Takes files apart, layer by layer, down to their texts.
class Unpacker {
 public:
  Unpacker(std::uint64_t max_expanded_bytes, const TextVisitor& visit, std::vector<Skipped>& skipped)
      : allowance_(max_expanded_bytes), visit_(visit), skipped_(skipped) {}

  /// Returns the `errno` that stopped it, or 0.
  int read_file(const std::string& path) {
    FileStream file(path);
    auto bytes = std::make_unique<PeekedStream>(file);
    if (file.error() != 0) return file.error();
    read_bytes(path, std::move(bytes), file.descriptor());
    while (!layers_.empty()) {
      Layer& layer = *layers_.back();
      const std::optional<std::string> member = layer.next_member();
      if (!member) {
        layers_.pop_back();
      } else if (is_java_library(layer.name(), *member)) {
        skipped_.push_back({layer.name(), Skipped::Reason::Binary});
        layers_.pop_back();
      } else if (is_part_of_document(*member)) {
        skipped_.push_back({layer.name(), Skipped::Reason::Document});
        layers_.pop_back();
      } else if (bytes = std::make_unique<PeekedStream>(layer); !bytes->head().empty() || !layer.member_failed()) {
        read_bytes(*member, std::move(bytes), -1);
      }
    }
    return file.error();
  }

 private:
  void read_bytes(const std::string& source, std::unique_ptr<PeekedStream> bytes, int descriptor) {
    Packed packed{source, std::move(bytes), descriptor, allowance_, skipped_};
    for (const auto open : {open_gzip, open_archive, open_flight_recording}) {
      if (auto layer = open(packed)) return add_layer(std::move(layer));
    }
    PeekedStream& plain = *packed.bytes;
    if (plain.head().empty()) return skipped_.push_back({source, Skipped::Reason::Empty});
    if (is_document(plain.head())) return skipped_.push_back({source, Skipped::Reason::Document});
    plain.drop_leading_zeros();
    if (is_binary(plain.head())) return skipped_.push_back({source, Skipped::Reason::Binary});
    if (!layers_.empty()) layers_.back()->expect_whole_member();
    // Where ASCII stands for itself, only the lines that are read need converting.
    if (plain.head().find('\0') == std::string_view::npos) return read_text(source, plain);
    const std::unique_ptr<ByteStream> decoded = decode(plain, plain.head());
    PeekedStream text(*decoded);
    read_text(source, text);
  }

  void add_layer(std::unique_ptr<Layer> layer) {
    std::size_t depth = layer->depth();
    for (const auto& outer : layers_) depth += outer->depth();
    if (depth > kMaxLayers) {
      throw InputError("limit", fmt::format("{}: archives and compression pass the limit of {} layers. Unpack the "
                                            "outer ones first",
                                            to_utf8(layer->name()), kMaxLayers));
    }
    layers_.push_back(std::move(layer));
  }

  void read_text(const std::string& source, PeekedStream& text) {
    if (!ReturnReplacer::is_needed(text.head())) return visit_(source, text);
    ReturnReplacer replaced(text);
    visit_(source, replaced);
  }

  Allowance allowance_;
  const TextVisitor& visit_;
  std::vector<Skipped>& skipped_;
  std::vector<std::unique_ptr<Layer>> layers_;  ///< each reads from the one before it
};

}  // namespace

std::vector<Skipped> for_each_text(const std::vector<std::string>& paths, std::uint64_t max_expanded_bytes,
                                   const TextVisitor& visit) {
  // A mistyped last path should not wait for the others to be read.
  for (const std::string& path : paths) {
    if (path != "-" && ::access(path.c_str(), R_OK) != 0) refuse_path(path, errno);
  }
  std::vector<Skipped> skipped;
  Unpacker unpacker(max_expanded_bytes, visit, skipped);
  for (const std::string& path : paths) {
    if (std::error_code ignored; path == "-" || !std::filesystem::is_directory(path, ignored)) {
      if (const int error = unpacker.read_file(path)) refuse_path(path, error);
      continue;
    }
    for (const std::string& file : list_files(path, skipped)) {
      if (const int error = unpacker.read_file(file)) {
        skipped.push_back({file, Skipped::Reason::Unreadable, std::generic_category().message(error)});
      }
    }
  }
  return skipped;
}

std::vector<std::string> large_files(const std::vector<std::string>& paths, std::uint64_t min_bytes) {
  std::vector<std::string> large;
  std::vector<Skipped> ignored;
  for (const std::string& path : paths) {
    if (path == "-") continue;
    for (std::string& file : list_files(path, ignored)) {
      if (std::error_code error; std::filesystem::file_size(file, error) >= min_bytes && !error)
        large.push_back(std::move(file));
    }
  }
  return large;
}

}  // namespace dumpdiag::input
