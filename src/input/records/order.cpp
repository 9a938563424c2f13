#include "input/records/order.hpp"

#include <utility>

namespace dumpdiag::input {
namespace {

bool is_earlier(const Record& one, const Record& other) { return one.time < other.time; }

/// How often the time goes forward from one record to the next, and how often back.
std::pair<std::size_t, std::size_t> count_steps(std::span<const Record> records) {
  std::pair<std::size_t, std::size_t> steps;
  for (std::size_t i = 1; i < records.size(); ++i) {
    steps.first += is_earlier(records[i - 1], records[i]) ? 1 : 0;
    steps.second += is_earlier(records[i], records[i - 1]) ? 1 : 0;
  }
  return steps;
}

}  // namespace

Direction::Kind Direction::kind_of(std::string_view line) {
  if (line.starts_with("java.lang.Thread.State") || line.starts_with("#0 ")) return Kind::Top;
  if (line.starts_with("goroutine ") && line.ends_with("]:")) return Kind::Goroutine;
  if (is_stack_line(line))
    return line.find("java.lang.Thread.run(") == std::string_view::npos ? Kind::Frame : Kind::Outermost;
  const bool is_edge =
      line.starts_with('"') || line.starts_with("Locked ") || line.starts_with("Thread ") || line.starts_with("TID ");
  return is_edge ? Kind::Edge : Kind::Other;
}

// Either end of a stack has frames on one side of it, and a header or a list of locks on the other.
void Direction::see(std::string_view line) {
  line = trim(line);
  if (line.empty()) return;
  const Kind kind = kind_of(line);
  // A goroutine's header comes after a place, and before a call.
  if (last_ == Kind::Goroutine) lead_ += (kind == Kind::Frame ? 1 : 0) - (before_last_ == Kind::Frame ? 1 : 0);
  const int inward = before_last_ == Kind::Edge && kind >= Kind::Frame   ? 1
                     : before_last_ >= Kind::Frame && kind == Kind::Edge ? -1
                                                                         : 0;
  lead_ += last_ == Kind::Top ? inward : last_ == Kind::Outermost ? -inward : 0;
  before_last_ = std::exchange(last_, kind);
}

// A whole dump is logged within a few milliseconds, so its times alone seldom give the order.
void put_in_order(std::span<Record> records) {
  Direction direction;
  for (const Record& record : records) {
    if (trim(record.text).find('\n') == std::string_view::npos) direction.see(record.text);
  }
  auto [forward, back] = count_steps(records);
  if (direction.lead() != 0 ? direction.lead() < 0 : back > forward) {
    std::ranges::reverse(records);
    std::swap(forward, back);
  }
  // A step back now and then is midnight, or a clock that was set. Many are an export in some other order.
  constexpr std::size_t kForwardPerBack = 4;
  if (back > 1 && back * kForwardPerBack > forward &&
      std::ranges::none_of(records, [](const Record& record) { return record.time.empty(); }))
    std::ranges::stable_sort(records, is_earlier);
}

}  // namespace dumpdiag::input
