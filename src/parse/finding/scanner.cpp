#include "parse/finding/scanner.hpp"

#include "dumpdiag/input/lines.hpp"
#include "parse/finding/preamble.hpp"
#include "parse/format.hpp"
#include "parse/jvm/exception_trace.hpp"
#include "parse/time.hpp"

namespace dumpdiag::parse {
namespace {

using Step = Parser::Step;

/// A dump with no end marker is over after this many foreign lines in a row. A busy program can log hundreds into
/// the middle of one.
constexpr std::size_t kMaxForeignLines = 2000;

/// A stack that is pasted without its header has at most a few lines of prose before it.
constexpr std::uint64_t kMaxLinesBeforeFragment = 30;

std::optional<std::size_t> find_sure_opening(std::string_view line) {
  for (const Format& format : formats()) {
    const std::optional<Opening> opening = format.find_opening(line);
    if (opening && opening->kind >= Opening::Kind::Thread) return opening->offset;
  }
  return std::nullopt;
}

const input::Landmarks& landmarks() {
  static const input::Landmarks all = [] {
    std::vector<std::string_view> literals;
    for (const Format& format : formats()) literals.insert(literals.end(), format.cues.begin(), format.cues.end());
    return input::Landmarks{input::Cues(literals), find_sure_opening};
  }();
  return all;
}

class Scanner {
 public:
  Scanner(const std::string& source, input::ByteStream& text, ParsedInput& parsed, std::span<const Format> known)
      : known_(known), parsed_(parsed), lines_(text, landmarks()), builder_(parsed, source, lines_) {}

  /// True if there was a banner, with or without threads.
  bool run() {
    while (lines_.next()) {
      if (lines_.starts_stream()) {
        close();
        preamble_.clear();
      }
      if (!parser_ || !offer_line()) look_for_opening();
      if (!parser_) lines_.skip_to_cue();
    }
    // Even with no end marker to miss, a text that ends in the middle of a frame was cut.
    if (builder_.in_thread() && builder_.thread().stack_cut && foreign_lines_ == 1 && !lines_.line_ended()) {
      builder_.dump().complete = false;
    }
    if (parser_) builder_.mark_end_of_text(is_at_start_ && foreign_lines_ <= kMaxLinesBeforeFragment);
    close();
    return saw_banner_;
  }

 private:
  /// False if the open parser has no use for the line.
  bool offer_line() {
    const bool is_blank = lines_.text().empty();
    const Step step = parser_->take(lines_.text());
    if (step == Step::Last || step == Step::Past) close();
    if (step == Step::Unknown || step == Step::Past) return false;
    if (!is_blank) {
      foreign_lines_ = 0;
      preamble_.clear();
    }
    return true;
  }

  void look_for_opening() {
    if (lines_.text().empty()) return;
    if (is_at_start_) is_at_start_ = !starts_exception_trace(lines_.text()) && !lines_.text().ends_with(" more");
    // The known prefix comes off first, in case it has quotes or other grammar in it.
    const auto known_prefix = static_cast<std::size_t>(lines_.text().data() - lines_.whole().data());
    for (const Format& format : known_) {
      const std::optional<Opening> opening = format.find_opening(lines_.text());
      if (!opening || !counts(opening->kind)) continue;
      lines_.learn_prefix(known_prefix + opening->offset);
      // Within a dump, a header that was not understood shows that the prefix has changed.
      if (parser_ && &format == format_ && opening->kind != Opening::Kind::Banner && builder_.has_threads() &&
          (offer_line() || parser_)) {
        return;
      }
      open(format, opening->kind);
      offer_line();
      return;
    }
    preamble_.add(lines_.whole());
    if (parser_ && (++foreign_lines_ > kMaxForeignLines || is_next_dumps_time())) close();
  }

  bool counts(Opening::Kind kind) const {
    if (kind == Opening::Kind::Fragment) return is_at_start_ && !parser_ && lines_.number() <= kMaxLinesBeforeFragment;
    return kind != Opening::Kind::Hint || !builder_.has_threads();
  }

  /// Scripts print the date between dumps that have no banner.
  bool is_next_dumps_time() const { return builder_.has_threads() && parse_time(lines_.text()).has_value(); }

  void open(const Format& format, Opening::Kind kind) {
    // "Full thread dump" precedes threads in several grammars, so a heading passes to the format that follows it.
    const bool keeps_heading = parser_ && has_banner_ && kind != Opening::Kind::Banner && !builder_.has_threads();
    if (keeps_heading && &format == format_) return;
    if (keeps_heading) {
      builder_.dump().complete.reset();
    } else {
      close();
      builder_.begin_dump();
      preamble_.describe(builder_.dump(), lines_.prefix());
      has_banner_ = kind == Opening::Kind::Banner;
      saw_banner_ |= has_banner_;
    }
    builder_.dump().format = format.name;
    format_ = &format;
    parser_ = format.make_parser({builder_, parsed_, lines_});
    foreign_lines_ = 0;
  }

  void close() {
    if (!parser_) return;
    parser_->finish();
    parser_.reset();
    builder_.end_dump();
  }

  std::span<const Format> known_;
  ParsedInput& parsed_;
  input::Lines lines_;
  DumpBuilder builder_;
  Preamble preamble_;
  const Format* format_ = nullptr;
  std::unique_ptr<Parser> parser_;
  std::size_t foreign_lines_ = 0;
  bool is_at_start_ = true;  ///< before any exception trace
  bool has_banner_ = false;
  bool saw_banner_ = false;
};

}  // namespace

Yield scan_text(const std::string& source, input::ByteStream& text, ParsedInput& parsed,
                std::span<const Format> known) {
  const std::size_t dumps_before = parsed.recording.dumps.size();
  const std::size_t tables_before = parsed.cpu_tables.size();
  parsed.dumps_at_last_record = dumps_before;
  const bool saw_banner = Scanner(source, text, parsed, known).run();
  if (parsed.recording.dumps.size() > dumps_before) return Yield::Dumps;
  if (parsed.cpu_tables.size() > tables_before) return Yield::CpuTables;
  return saw_banner ? Yield::BannerOnly : Yield::Nothing;
}

}  // namespace dumpdiag::parse
