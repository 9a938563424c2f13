#include "parse/go/hidden_calls.hpp"

#include <map>
#include <set>

#include "parse/go/grammar.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::go {
namespace {

/// These wait by themselves, behind any number of hidden frames.
bool names_its_wait(const model::Thread& goroutine, const model::Symbols& symbols) {
  const auto stack = symbols.stack(goroutine.stack);
  const std::string_view top = stack.empty() ? "" : symbols.function(stack.front());
  return top.empty() || top == "time.Sleep" || top.starts_with("sync.") || top.starts_with("internal/") ||
         top.starts_with("runtime.");
}

}  // namespace

void HiddenCalls::begin_record(std::size_t first, std::size_t count, std::string_view addresses) {
  Record& record = records_.emplace_back(Record{.first = first, .count = count});
  for (std::uint64_t& address : record.addresses) address = to_integer(take_word(addresses)).value_or(0);
}

// The list has return addresses, and a frame that of the call, which is one less.
void HiddenCalls::see_first_frame(std::string_view address) {
  Record& record = records_.back();
  record.hidden = std::ranges::find(record.addresses, to_integer(address).value_or(0) + 1) - record.addresses.begin();
}

/// Every goroutine that waits is in gopark, so that is where most stacks start.
std::uint64_t HiddenCalls::find_park() const {
  std::map<std::uint64_t, std::size_t> votes{{0, 0}};
  for (const Record& record : records_) votes[record.addresses[0]] += record.hidden > 0 ? 1 : 0;
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

void HiddenCalls::give_reasons(model::Dump& dump, model::Symbols& symbols) const {
  const std::uint64_t park = find_park();
  const auto is_on_channel = [&](const Record& record) {
    return record.first < dump.threads.size() && record.addresses[0] == park &&
           !names_its_wait(dump.threads[record.first], symbols);
  };
  // chansend comes before chanrecv in the runtime's code.
  std::set<std::uint64_t> kinds;
  for (const Record& record : records_) {
    if (record.hidden == kInChannel && is_on_channel(record)) kinds.insert(record.addresses[1]);
  }
  for (const Record& record : records_) {
    if (!is_on_channel(record) || (record.hidden != kInSelect && record.hidden != kInChannel)) continue;
    const std::string_view reason = record.hidden == kInSelect               ? "select"
                                    : kinds.size() != 2                      ? "chan send or receive"
                                    : record.addresses[1] == *kinds.rbegin() ? "chan receive"
                                                                             : "chan send";
    const model::TextId text = symbols.add_text(reason);
    for (model::Thread& goroutine : std::span(dump.threads).subspan(record.first, record.count)) {
      goroutine.wait_reason = text;
      goroutine.state = state_of(reason);
    }
  }
}

}  // namespace dumpdiag::parse::go
