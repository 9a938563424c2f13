// Not a dump, but the per-thread figures that are taken beside one, with top -H or ps -L.
//
//     top - 10:15:00 up 31 min,  0 user,  load average: 0.35, 0.22, 0.13
//       PID USER      PR  NI    VIRT    RES    SHR S  %CPU  %MEM     TIME+ COMMAND
//     12015 root      20   0 8890824 122192  35988 S  93.8   0.5   0:00.89 java
//
//       PID   LWP TTY          TIME CMD
//     12013 12015 ?        00:00:02 java

#include <cmath>
#include <utility>

#include "parse/format.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::cpu_table {
namespace {

/// The lines about load and memory between top's first line and its columns, with room for many processors.
constexpr std::size_t kMaxSummaryLines = 300;
constexpr std::size_t kMaxColumnsBytes = 300;

std::vector<std::string_view> split_words(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) words.push_back(take_word(line));
  return words;
}

struct Columns {
  std::size_t count = 0;
  std::size_t id = kNowhere;
  std::size_t time = kNowhere;
  std::size_t percent = kNowhere;
  std::size_t command = kNowhere;  ///< the one column that may have spaces in it
};

std::optional<Columns> read_columns(std::string_view line) {
  if (line.size() > kMaxColumnsBytes || !contains(line, "TIME")) return std::nullopt;
  const std::vector<std::string_view> words = split_words(line);
  const auto find = [&](std::initializer_list<std::string_view> names) {
    const auto found = std::ranges::find_first_of(words, names);
    return found == words.end() ? kNowhere : static_cast<std::size_t>(found - words.begin());
  };
  Columns columns{words.size(), find({"TID", "LWP", "SPID"}), find({"TIME", "TIME+"}), kNowhere,
                  find({"COMMAND", "CMD"})};
  // Only top calls threads PID, and only its %CPU is of the moment: that of ps is an average over the thread's life.
  if (find({"TIME+"}) != kNowhere) {
    columns.id = std::min(columns.id, find({"PID"}));
    columns.percent = find({"%CPU"});
  }
  if (columns.id == kNowhere || columns.time == kNowhere) return std::nullopt;
  return columns;
}

// 0:02.55     125:02     00:00:02     3-04:00:02
std::optional<double> read_seconds(std::string_view text) {
  if (!contains(text, ":")) return std::nullopt;
  double hours = 0;
  if (contains(text, "-")) {
    hours = 24 * to_decimal(text).value_or(0);
    text = after(text, "-");
  }
  double seconds = 0;
  for (; !text.empty(); text = after(text, ":")) seconds = 60 * seconds + to_decimal(text).value_or(0);
  return 60 * 60 * hours + seconds;
}

std::size_t find_top(std::string_view line) { return contains(line, " up ") ? line.find("top - ") : kNowhere; }

std::optional<Opening> find_opening(std::string_view line) {
  return opening_at(read_columns(line) ? 0 : find_top(line), Opening::Kind::Thread);
}

class CpuTableParser final : public Parser {
 public:
  explicit CpuTableParser(const Context& context) : tables_(context.parsed.cpu_tables) {
    table_.source = context.builder.source();
  }

  Step take(std::string_view line) override {
    if (line.empty()) return Step::Taken;
    if (columns_) return take_row(line) ? Step::Taken : Step::Past;
    if (summary_lines_++ == 0 && find_top(line) == 0) {
      table_.clock_s = read_seconds(first_word(after(line, "top - ")));
      return Step::Taken;
    }
    columns_ = read_columns(line);
    if (columns_) return Step::Taken;
    return summary_lines_ < kMaxSummaryLines ? Step::Unknown : Step::Past;
  }

  void finish() override {
    if (!table_.rows.empty()) tables_.push_back(std::move(table_));
  }

 private:
  bool take_row(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() < columns_->count) return false;
    const auto cell = [&](std::size_t column) {
      return words[column > columns_->command ? column + words.size() - columns_->count : column];
    };
    // ps -m puts a line for the whole process above its threads.
    if (cell(columns_->id) == "-") return true;
    if (!is_number(cell(columns_->id))) return false;
    CpuTable::Row& row = table_.rows[std::string(cell(columns_->id))];
    if (const auto seconds = read_seconds(cell(columns_->time))) row.cpu_ms = std::round(*seconds * 1000);
    if (columns_->percent != kNowhere) row.cpu_percent = to_decimal(cell(columns_->percent));
    return true;
  }

  std::vector<CpuTable>& tables_;
  CpuTable table_;
  std::optional<Columns> columns_;
  std::size_t summary_lines_ = 0;
};

}  // namespace

Format format() {
  return {"cpu-table", {"TIME+ COMMAND", "TIME CMD", "TIME COMMAND"}, find_opening, make_parser<CpuTableParser>};
}

}  // namespace dumpdiag::parse::cpu_table
