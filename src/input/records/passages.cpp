#include "input/records/passages.hpp"

#include <map>

#include "input/markup.hpp"
#include "input/records/escapes.hpp"
#include "input/records/order.hpp"

namespace dumpdiag::input {
namespace {

/// A passage ends this many records after its last cue, which leaves room for a deep stack among other programs' lines.
constexpr std::size_t kNearRecords = 2000;
/// The same, as long as the cues are only words in a log.
constexpr std::size_t kNearRecordsOutsideDumps = 20;
/// A longer passage is restored in parts, unless it runs backwards.
constexpr std::size_t kPassageBytes = std::size_t{64} << 20;

bool no_more_lines(std::string_view& /*line*/) { return false; }

struct Stream {
  Records records{};
  std::size_t first = 0;
  std::size_t last = 0;
  bool has_cue = false;
};

}  // namespace

bool Passages::is_record(std::string_view line) {
  return exports_.read(line, no_more_lines, [](const Record&) {});
}

bool Passages::is_needed_for(std::string_view window, bool is_head) {
  // It is only looked at, so its encoding does not matter; but JSON must be valid.
  const std::string valid = is_ascii(window) ? std::string() : to_utf8(window);
  if (!valid.empty()) window = valid;
  if (is_head) exports_.recognise(window);
  if (exports_.is_document()) return true;
  const std::size_t cue = landmarks_.cues.find(window);
  if (cue == std::string_view::npos) return false;
  window.remove_prefix(window.rfind('\n', cue) + 1);
  wrapping_ = Wrapping::find(window);
  Direction direction;
  bool has_prefix = false;
  bool has_opening = false;
  for (std::string_view rest = window; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    direction.see(line);
    // The first few headers stand for all. Any record among them may show which field has the text.
    if (has_opening || !landmarks_.has_cue(line)) continue;
    if (is_record(line) || has_escaped_lines(line) || has_lost_line_ends(line)) return true;
    const std::optional<std::size_t> opening = landmarks_.find_opening(line);
    has_prefix = has_prefix || opening > 0U;
    has_opening = opening == 0U && line.starts_with('"');
  }
  if (wrapping_ || direction.lead() < 0) return true;
  if (!has_prefix) return false;
  Records sample;
  while (!window.empty()) sample.push_back({.text = std::string(take_line(window))});
  return Prefixes(landmarks_).strip(sample);
}

bool Passages::read_line(std::string& line, std::uint64_t& number) {
  std::string_view piece;
  for (bool is_start = false; !is_start;) {
    is_start = reader_.line_ended();
    if (!reader_.next(piece)) return false;
  }
  number = reader_.number();
  line = reader_.decoded(piece);
  for (std::size_t start = 0; wrapping_;) {
    if (line.ends_with('\r')) line.pop_back();
    std::string_view ahead = reader_.peek(LineReader::kLeadBytes);
    const auto joint = wrapping_->joint(line, std::string_view(line).substr(start), take_line(ahead));
    if (!joint || line.size() > LineReader::kLeadBytes || !reader_.next(piece)) break;
    start = line.append(*joint).size();
    line += reader_.decoded(piece);
  }
  return true;
}

void Passages::add_line(std::string_view line, std::uint64_t number) {
  const auto more = [&](std::string_view& piece) {
    if (!reader_.next(piece)) return false;
    piece = reader_.decoded(piece);
    return true;
  };
  const auto add_record = [&](Record record) {
    record.line = reader_.number();
    // Records and plain lines are different streams, even if the records name none.
    record.stream += ' ';
    add(std::move(record));
  };
  if (!exports_.read(line, more, add_record)) add({.text = std::string(line), .line = number});
}

void Passages::add(Record record) {
  if (may_have_markup(trim(record.text))) strip_markup(record.text);
  if (landmarks_.has_cue(record.text)) {
    since_cue_ = 0;
    has_opening_ = has_opening_ || landmarks_.find_opening(trim(record.text));
    std::ranges::move(far_from_cue_, std::back_inserter(records_));
    far_from_cue_.clear();
  } else if (++since_cue_ > kNearRecords && is_document()) {
    far_from_cue_.push_back(std::move(record));
    if (far_from_cue_.size() > kNearRecords) far_from_cue_.pop_front();
    return;
  }
  bytes_ += sizeof record + record.text.size() + record.stream.size();
  records_.push_back(std::move(record));
}

bool Passages::is_gathered() const {
  if (is_document()) return false;
  if (since_cue_ > (has_opening_ ? kNearRecords : kNearRecordsOutsideDumps) && reader_.is_past_cue()) return true;
  return bytes_ > kPassageBytes && records_.back().time >= records_.front().time;
}

bool Passages::gather(std::optional<std::string_view> first) {
  records_.clear();
  next_ = since_cue_ = bytes_ = 0;
  has_opening_ = false;
  if (first) last_stream_.clear();
  if (first) add_line(std::string(*first), reader_.number());
  std::string line;
  for (std::uint64_t number = 0; !is_gathered() && read_line(line, number);) add_line(line, number);
  prefixes_.strip(records_);
  arrange();
  return !records_.empty();
}

void Passages::arrange() {
  std::vector<Stream> streams;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < records_.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(records_[i].stream, streams.size());
    Stream& stream = is_new ? streams.emplace_back(Stream{.first = i}) : streams[place->second];
    stream.last = i;
    stream.has_cue = stream.has_cue || landmarks_.has_cue(records_[i].text);
    stream.records.push_back(std::move(records_[i]));
  }
  // The dump that is being read goes on first.
  if (const auto open = places.find(last_stream_); open != places.end() && open->second > 0) {
    const auto stream = streams.begin() + static_cast<std::ptrdiff_t>(open->second);
    std::rotate(streams.begin(), stream, stream + 1);
  }
  has_several_streams_ = std::ranges::count(streams, true, &Stream::has_cue) > 1;
  records_.clear();
  stream_starts_.clear();
  const Stream* previous = nullptr;
  for (Stream& stream : streams) {
    // One that starts after the other has ended may be the same, with another month in its prefix.
    const bool interrupts = previous != nullptr && stream.first < previous->last && previous->first < stream.last;
    if (interrupts && !stream.has_cue) continue;
    if (interrupts) stream_starts_.push_back(records_.size());
    last_stream_ = stream.records.front().stream;
    put_in_order(stream.records);
    std::ranges::move(stream.records, std::back_inserter(records_));
    previous = &stream;
  }
}

Passages::Line Passages::next() {
  bool starts_stream = false;
  if (rest_.empty()) {
    starts_stream = std::ranges::binary_search(stream_starts_, next_);
    std::string& text = records_[next_++].text;
    const bool is_one_line = trim(text).find('\n') == std::string_view::npos;
    if (is_one_line && has_escaped_lines(text)) text = unescaped(text);
    was_run_on_ = is_one_line && trim(text).find('\n') == std::string_view::npos && has_lost_line_ends(text);
    if (was_run_on_) restore_line_ends(text);
    rest_ = text;
  }
  const Record& record = records_[next_ - 1];
  return {take_line(rest_), record.line, has_several_streams_ ? trim(record.stream) : "", starts_stream, was_run_on_};
}

}  // namespace dumpdiag::input
