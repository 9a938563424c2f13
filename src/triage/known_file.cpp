#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/triage/known.hpp"
#include "dumpdiag/triage/result.hpp"
#include "triage/text_file.hpp"

namespace dumpdiag::triage {
namespace {

using nlohmann::json;

constexpr std::uint64_t kFormat = 1;
/// Room for some 50,000 entries. It stops a log that was passed by mistake.
constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;
constexpr TextKind kKnown{.name = "a file of known signatures", .error_code = "bad-known", .longest_line = kMaxBytes};
constexpr std::string_view kShape = R"({"format": 1, "signatures": {"1-...": {"note": "...", "link": "..."}}})";

/// "1-583f1fd33beda048". A later scheme may have any form after its number.
bool is_signature(std::string_view text) {
  constexpr std::size_t kHashDigits = 16;
  const std::string_view scheme = text.substr(0, text.find('-'));
  if (scheme.empty() || scheme.size() + 1 >= text.size() || !std::ranges::all_of(scheme, input::is_digit)) return false;
  const std::string_view hash = text.substr(scheme.size() + 1);
  return scheme != "1" || (hash.size() == kHashDigits && hash.find_first_not_of("0123456789abcdef") == hash.npos);
}

/// Takes the file's parts as they are parsed, because only then are their lines known.
class KnownReader final : public json::json_sax_t {
 public:
  KnownReader(const std::string& text, std::string file, KnownProblems& known)
      : text_(text), stream_(text), file_(std::move(file)), known_(known) {}

  void read() {
    json::sax_parse(stream_, this, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    // A newer format may look like anything, so that is said before what else is wrong.
    if (format_ > kFormat) {
      throw BatchError(kKnown.error_code,
                       fmt::format("{}: this file has format {}, and this dumpdiag knows only format "
                                   "{}; use a newer dumpdiag",
                                   file_, format_, kFormat));
    }
    if (format_ == 0) object(fmt::format("\"format\" is missing; expected {}", kShape));
    if (!objection_.empty()) throw BatchError(kKnown.error_code, objection_);
  }

  bool start_object(std::size_t /*size*/) override {
    if (depth_ > kInSignatures || (depth_ == kInFile && key_ != "signatures")) unexpected("an object");
    if (++depth_ == kInEntry) {
      entry_keys_.clear();
      entry_.clear();
    }
    return true;
  }

  bool end_object() override {
    if (depth_-- == kInEntry) add_entry();
    return true;
  }

  bool key(std::string& name) override {
    key_ = name;
    if (depth_ == kInSignatures) {
      if (!is_signature(name))
        object(fmt::format("\"{}\" is not a signature, which looks like 1-0123456789abcdef", name));
      if (!signatures_.insert(name).second) object(fmt::format("{} is given twice; join the two entries", name));
      signature_ = name;
    } else if (depth_ == kInFile) {
      check_key(file_keys_, name == "format" || name == "signatures" || name == "frames" || name == "$schema", kShape);
    } else if (depth_ == kInEntry) {
      const bool is_condition = is_in_frames_ && (name == "cause" || name == "frame");
      check_key(entry_keys_, name == "note" || name == "link" || is_condition,
                is_in_frames_ ? R"("cause", "frame", "note" or "link")" : R"("note" or "link")");
    }
    return true;
  }

  bool string(std::string& text) override {
    if (depth_ < kInSignatures) return key_ == "$schema" || unexpected("a string");
    if (depth_ == kInSignatures && is_in_frames_) return unexpected("a string");
    if (depth_ == kInSignatures) {
      entry_ = {{"note", text}};
      add_entry();
    } else {
      entry_[key_] = text;
    }
    return true;
  }

  bool number_unsigned(std::uint64_t number) override {
    if (depth_ != kInFile || key_ != "format" || number == 0) return unexpected("this number");
    format_ = number;
    return true;
  }

  bool null() override { return depth_ == kInEntry || unexpected("null"); }
  bool boolean(bool /*value*/) override { return unexpected("true or false"); }
  bool number_integer(std::int64_t /*number*/) override { return unexpected("this number"); }
  bool number_float(double /*number*/, const std::string& /*text*/) override { return unexpected("this number"); }
  bool binary(json::binary_t& /*bytes*/) override { return unexpected("binary data"); }

  bool start_array(std::size_t /*size*/) override {
    is_in_frames_ = depth_ == kInFile && key_ == "frames";
    if (!is_in_frames_) unexpected("a list");
    ++depth_;
    return true;
  }

  bool end_array() override {
    is_in_frames_ = false;
    --depth_;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const json::exception& error) override {
    // "[json.exception.parse_error.101] parse error at line 1, column 2: reason"
    constexpr std::size_t kLongestReason = 200;
    const std::string_view message = error.what();
    const std::size_t colon = message.find(": ");
    object(fmt::format("not valid JSON: {}", message.substr(colon == message.npos ? 0 : colon + 2, kLongestReason)));
    return false;
  }

 private:
  static constexpr std::size_t kInFile = 1;
  static constexpr std::size_t kInSignatures = 2;
  static constexpr std::size_t kInEntry = 3;

  /// Notes the first thing that is wrong.
  void object(const std::string& reason) {
    if (!objection_.empty()) return;
    const auto offset = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    // The parser has read one character past a number, and that may be the line's end.
    const std::string_view before = text_.substr(0, std::max<std::size_t>(offset, 1) - 1);
    objection_ = fmt::format("{}:{}: {}", file_, 1 + std::ranges::count(before, '\n'), reason);
  }

  bool unexpected(std::string_view found) {
    const std::string_view wanted = depth_ >= kInEntry ? "text in quotes"
                                    : is_in_frames_ || key_ == "frames"
                                        ? R"([{"cause": ..., "frame": ..., "note": ...}])"
                                    : depth_ == kInSignatures               ? R"(a note, or {"note": ..., "link": ...})"
                                    : depth_ == kInFile && key_ == "format" ? "the number 1"
                                                                            : kShape;
    if (objection_.empty()) object(fmt::format("expected {}, not {}", wanted, found));
    return true;
  }

  void check_key(std::set<std::string>& seen, bool is_allowed, std::string_view expected) {
    if (!is_allowed) {
      object(fmt::format("unknown key \"{}\"; expected {}", key_, expected));
    } else if (!seen.insert(key_).second) {
      object(fmt::format("\"{}\" is given twice", key_));
    }
  }

  void add_entry() {
    describe::Known known{entry_["note"], entry_["link"]};
    if (known.note.empty() && known.link.empty()) object("this entry needs a note or a link");
    if (!is_in_frames_) return known_.add(signature_, std::move(known));
    const std::string& cause = entry_["cause"];
    const std::string& frame = entry_["frame"];
    if (!cause.empty() && !model::from_word<model::Cause>(cause))
      object(fmt::format("\"{}\" is not a cause; expected one such as database, network or lock-cycle", cause));
    if (frame.empty() || frame.find_first_of("\\^|") != std::string::npos)
      return object(R"(this entry needs a "frame": a function's name, with * for any text)");
    known_.add(cause, frame, std::move(known));
  }

  std::string_view text_;
  std::istringstream stream_;
  std::string file_;
  KnownProblems& known_;
  std::uint64_t format_ = 0;
  std::string objection_;
  std::size_t depth_ = 0;
  std::string key_;
  bool is_in_frames_ = false;
  std::string signature_;
  std::map<std::string, std::string> entry_;
  std::set<std::string> signatures_;
  std::set<std::string> file_keys_;
  std::set<std::string> entry_keys_;
};

std::string text_of(const std::string& path) {
  std::string text;
  for_each_line_of_whole(path, kKnown, [&](const TextLine& line) {
    if (text.size() + line.text.size() > kMaxBytes) {
      throw BatchError(kKnown.error_code, fmt::format("{}: {} may have at most {} MiB", name_of_source(path),
                                                      kKnown.name, kMaxBytes >> 20U));
    }
    text.append(line.text).push_back('\n');
  });
  if (input::trim(text).empty()) {
    throw BatchError(kKnown.error_code,
                     fmt::format("{}: this file is empty; expected {}", name_of_source(path), kShape));
  }
  return text;
}

}  // namespace

KnownProblems read_known(const std::vector<std::string>& paths) {
  KnownProblems all;
  for (const std::string& path : paths) {
    const std::string text = text_of(path);
    KnownReader(text, name_of_source(path), all).read();
  }
  return all;
}

}  // namespace dumpdiag::triage
