#include "dumpdiag/input/lines.hpp"

#include <utility>

#include "dumpdiag/input/characters.hpp"
#include "input/markup.hpp"
#include "input/records/passages.hpp"

namespace dumpdiag::input {
namespace {

/// How rsyslog writes a tab.
constexpr std::string_view kEscapedTab = "#011";
/// So much text after a cue shows what shape its dump is in.
constexpr std::size_t kWindowBytes = std::size_t{8} << 10;

}  // namespace

Lines::Lines(ByteStream& text, const Landmarks& landmarks)
    : reader_(text), landmarks_(landmarks), passages_(std::make_unique<Passages>(reader_, landmarks)) {}

Lines::~Lines() = default;

bool Lines::next() {
  if (std::exchange(repeats_, false)) return true;
  verbatim_ = {};
  starts_stream_ = false;
  if (has_skipped_) look_ahead();
  if (!in_plain_.empty()) {
    whole_ = trim(take_line(in_plain_));
  } else if (!(is_restoring_ ? next_restored() : next_plain())) {
    return false;
  }
  text_ = prefix_.empty() ? whole_ : prefix_.strip(whole_);
  while (text_.starts_with(kEscapedTab)) text_ = trim(text_.substr(kEscapedTab.size()));
  return true;
}

void Lines::look_ahead() {
  has_skipped_ = false;
  const bool is_head = reader_.offset() == 0;
  if (reader_.offset() + reader_.bytes_to_cue() < seen_until_) return;
  const std::string_view window = reader_.peek(reader_.bytes_to_cue() + kWindowBytes);
  seen_until_ = reader_.offset() + window.size();
  is_restoring_ = passages_->is_needed_for(window, is_head);
}

bool Lines::next_plain() {
  for (bool is_start = false; !is_start;) {
    is_start = reader_.line_ended();
    if (!reader_.next(whole_)) return false;
  }
  if (prefix_.empty() && reader_.line_ended()) verbatim_ = whole_;
  whole_ = trim(whole_);
  const bool has_markup = may_have_markup(whole_);
  if (has_markup) whole_ = reader_.decoded(whole_);
  // A program's own records turn up in the middle of a dump, too.
  if ((whole_.ends_with('}') || whole_.ends_with("},")) && passages_->is_record(whole_)) {
    verbatim_ = {};
    is_restoring_ = true;
    return passages_->gather(whole_) && next_restored();
  }
  if (has_markup) {
    verbatim_ = {};
    strip_markup(plain_.assign(whole_));
    in_plain_ = plain_;
    whole_ = trim(take_line(in_plain_));
  }
  return true;
}

bool Lines::next_restored() {
  if (!passages_->has_lines() && !passages_->gather()) return false;
  const Passages::Line line = passages_->next();
  whole_ = trim(line.text);
  restored_number_ = line.number;
  stream_ = line.stream;
  starts_stream_ = line.starts_stream;
  was_run_on_ = line.was_run_on;
  return true;
}

bool Lines::has_pending() const { return !in_plain_.empty() || passages_->has_lines(); }

bool Lines::next_piece() {
  if (line_ended()) return next();
  if (!reader_.next(whole_)) return false;
  text_ = whole_ = reader_.decoded(whole_);
  return true;
}

void Lines::skip_to_cue() {
  if (has_pending() || repeats_ || !reader_.is_past_cue() || passages_->is_document()) return;
  reader_.skip_to(landmarks_.cues);
  has_skipped_ = true;
  if (!is_restoring_) return;
  is_restoring_ = was_run_on_ = false;
  stream_ = {};
  seen_until_ = 0;
}

void Lines::learn_prefix(std::size_t size) {
  verbatim_ = {};
  prefix_ = Prefix(whole_.substr(0, size));
  text_ = trim(whole_.substr(size));
}

}  // namespace dumpdiag::input
