#include "input/records/exports.hpp"

#include <re2/re2.h>

#include "input/records/escapes.hpp"
#include "input/records/fields.hpp"
#include "input/records/prefixes.hpp"

namespace dumpdiag::input {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;
/// No log record nests deeper, and every level costs memory.
constexpr std::size_t kMaxDepth = 64;
struct TooDeep : std::exception {};

bool no_more(std::string_view& /*line*/) { return false; }

Exports::More lines_in(std::string_view& text) {
  return [&text](std::string_view& line) {
    if (text.empty()) return false;
    line = take_line(text);
    return true;
  };
}

/// Any outermost value or array's element that has a text is a record. It is of the streams that enclose it, too.
class RecordFinder final : public JsonVisitor {
 public:
  RecordFinder(const Landmarks& landmarks, std::string& learnt, const Exports::Emit& emit)
      : landmarks_(landmarks), learnt_(learnt), emit_(emit) {}

  void open(const JsonPath& path) override {
    if (path.size() > kMaxDepth) throw TooDeep();
    if (path.empty() || path.back().empty()) open_.emplace_back(landmarks_, learnt_);
  }

  void close(const JsonPath& path) override {
    if (!path.empty() && !path.back().empty()) return;
    std::optional<Record> record = std::move(open_.back()).finish();
    open_.pop_back();
    if (!record) return;
    for (const Fields& outer : open_) record->stream += outer.stream();
    emit_(std::move(*record));
  }

  void value(const JsonPath& path, std::string_view text, bool is_string) override {
    if (!open_.empty()) open_.back().add(path, text, is_string);
  }

 private:
  const Landmarks& landmarks_;
  std::string& learnt_;
  const Exports::Emit& emit_;
  std::vector<Fields> open_;
};

/// Reads a quoted cell from after its first quote, over as many lines as it takes.
std::string take_quoted_cell(std::string_view& line, const Exports::More& more) {
  std::string cell;
  while (true) {
    const std::size_t quote = line.find('"');
    cell += line.substr(0, quote);
    if (quote == kAbsent) {
      line = {};
      if (!more(line)) return cell;
      cell += '\n';
      continue;
    }
    line.remove_prefix(quote + 1);
    if (!line.starts_with('"')) return cell;
    cell += '"';
    line.remove_prefix(1);
  }
}

/// As in RFC 4180.
std::vector<std::string> take_cells(std::string_view line, char delimiter, const Exports::More& more) {
  std::vector<std::string> cells;
  for (std::size_t end = 0; end != kAbsent; line.remove_prefix(end + 1)) {
    std::string& cell = cells.emplace_back();
    if (line.starts_with('"')) cell = take_quoted_cell(line = line.substr(1), more);
    end = line.find(delimiter);
    cell += line.substr(0, end);
  }
  if (cells.back().ends_with('\r')) cells.back().pop_back();
  return cells;
}

}  // namespace

void Exports::recognise(std::string_view head) {
  head = without_byte_order_mark(head);
  if (const std::string_view start = trim(head); start.starts_with('[') || start.starts_with('{')) {
    std::string_view rest = start;
    const std::string_view first = trim(take_line(rest));
    std::size_t count = 0;
    // One record to a line can be read from anywhere.
    read_json_line(first, [&](const Record&) { ++count; });
    if (count == 1) return;
    read_json_values(first, lines_in(rest), [&](const Record&) { is_json_document_ = true; });
    return;
  }
  const std::string_view heading = head.substr(0, head.find('\n'));
  recognise_table(head, std::ranges::max({',', ';', '\t'}, {}, [&](char c) { return std::ranges::count(heading, c); }));
}

/// A table has a heading that names the text's column, or else a thread's header in a quoted cell.
void Exports::recognise_table(std::string_view head, char delimiter) {
  const bool has_doubled_quotes = head.find("\"\" ") != kAbsent;
  const std::string_view first = take_line(head);
  const More more = lines_in(head);
  std::vector<std::string> columns = take_cells(first, delimiter, more);
  // Tabs are seldom quoted, and every frame has one.
  bool is_table = delimiter != '\t' && columns.size() > 1 && std::ranges::any_of(columns, names_the_text) &&
                  !is_digit(first.front());
  for (std::string_view line; !is_table && has_doubled_quotes && more(line);) {
    const bool is_quoted = line.starts_with('"') || line.find(std::string{delimiter, '"'}) != kAbsent;
    const std::size_t doubled = line.find("\"\"");
    const std::vector<std::string> cells = take_cells(line, delimiter, more);
    if (!is_quoted || cells.size() > columns.size()) continue;
    for (std::size_t column = 0; column < cells.size() && !is_table; ++column) {
      const std::string_view cell = cells[column];
      is_table = (doubled != kAbsent || cell.find('\n') != kAbsent) && cell.find("\" ") != kAbsent &&
                 cell.find("\"\" ") == kAbsent && landmarks_.has_cue(cell) && landmarks_.find_opening(cell);
      if (is_table) columns[column] = "log";
    }
  }
  if (is_table) std::tie(delimiter_, columns_) = std::pair(delimiter, std::move(columns));
}

bool Exports::read(std::string_view line, const More& more, const Emit& emit) {
  line = without_byte_order_mark(line);
  const Emit inmost = [&](Record record) { emit_inmost(std::move(record), emit); };
  if (delimiter_ != 0) {
    read_row(line, more, inmost);
    return true;
  }
  line = trim(line);
  if (is_json_document_ && (line.starts_with('[') || line.starts_with('{')))
    return read_json_values(line, more, inmost);
  return read_json_line(line, inmost) || read_logfmt(line, inmost);
}

void Exports::emit_inmost(Record record, const Emit& emit) {
  const auto within = [&](Record inner) {
    if (!record.time.empty()) inner.time = record.time;
    inner.stream = record.stream + inner.stream;
    emit(std::move(inner));
  };
  const std::string_view text = trim(record.text);
  if (text.find('\n') != kAbsent || !(read_json_line(text, within) || read_logfmt(text, within)))
    emit(std::move(record));
}

bool Exports::read_json_values(std::string_view text, const More& more, const Emit& emit) {
  try {
    do {
      RecordFinder finder(landmarks_, learnt_, emit);
      if (!read_json(text, [&] { return more(text); }, finder)) return false;
      text = trim(text.substr(text.starts_with(',') ? 1 : 0));
    } while (!text.empty());
  } catch (const TooDeep&) {
    return false;
  }
  return true;
}

bool Exports::read_json_line(std::string_view line, const Emit& emit) {
  if (!line.ends_with('}') && !line.ends_with("},")) return false;
  const std::size_t start = std::min(line.find("{\""), line.find("{ \""));
  Records found;
  const auto keep = [&](Record record) { found.push_back(std::move(record)); };
  if (start == kAbsent || !read_json_values(line.substr(start), no_more, keep)) return false;
  for (Record& record : found) {
    record.stream.insert(0, without_clock(line.substr(0, start)));
    emit(std::move(record));
  }
  return !found.empty();
}

// ts=2026-03-02T10:15:00Z pod=orders-0 msg="\tat java.lang.Thread.run(Thread.java:840)"
bool Exports::read_logfmt(std::string_view line, const Emit& emit) {
  if (line.substr(0, line.find(' ')).find('=') == kAbsent) return false;
  static const RE2 pair(R"re(([\w.@-]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s"]*)) *)re");
  Fields fields(landmarks_, learnt_);
  re2::StringPiece rest(line.data(), line.size());
  for (std::string name, quoted, bare; RE2::Consume(&rest, pair, &name, &quoted, &bare);)
    fields.add({name}, unescaped(quoted) + bare);
  std::optional<Record> record = std::move(fields).finish();
  if (!record || !rest.empty()) return false;
  emit(std::move(*record));
  return true;
}

void Exports::read_row(std::string_view line, const More& more, const Emit& emit) {
  const std::vector<std::string> cells = take_cells(line, delimiter_, more);
  Fields fields(landmarks_, learnt_);
  for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column)
    fields.add({columns_[column]}, cells[column]);
  if (std::optional<Record> record = std::move(fields).finish(); record && cells != columns_) emit(std::move(*record));
}

}  // namespace dumpdiag::input
