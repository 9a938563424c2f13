#include "authoring/made_up_dumps.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

namespace dumpdiag::authoring {
namespace {

using model::Blocker;
using model::State;

//   at java.base/java.lang.Thread.run(Thread.java:840)
//   shop.Cart.total:12
model::FrameId frame_of(model::Symbols& symbols, const std::string& text, bool is_native) {
  static const RE2 pasted(R"(\s*(?:at\s+)?(?:[\w.@-]*/)*([^\s(]+)\(([^():]*)(?::(\d{1,9}))?\)\s*)");
  static const RE2 plain(R"(\s*(.*?)(?::(\d{1,9}))?\s*)");
  std::string function = text;
  std::string file;
  std::string line;
  if (is_native || !RE2::FullMatch(text, pasted, &function, &file, &line))
    RE2::FullMatch(text, plain, &function, &line);
  return symbols.add_frame({.function = symbols.add_text(function),
                            .line = line.empty() ? 0 : static_cast<std::uint32_t>(std::stoul(line)),
                            .native = file == "Native Method"});
}

// [chan send]
std::string_view wait_reason_of(const rules::ExampleThreads& alike) {
  const std::string_view first = alike.stack.empty() ? std::string_view() : alike.stack.front();
  return first.starts_with('[') && first.ends_with(']') ? first.substr(1, first.size() - 2) : "";
}

model::Thread thread_like(const rules::ExampleThreads& alike, bool is_native, model::Symbols& symbols) {
  std::vector<model::FrameId> frames;
  frames.reserve(alike.stack.size());
  const std::string_view reason = wait_reason_of(alike);
  for (const auto& text : std::span(alike.stack).subspan(reason.empty() ? 0 : 1))
    frames.push_back(frame_of(symbols, text, is_native));
  model::Thread thread{
      .state = alike.state, .stack = symbols.add_stack(frames), .wait_reason = symbols.add_text(reason)};
  for (const auto& lock : alike.holds) thread.holds.push_back({.lock = {.id = symbols.add_text(lock)}});
  if (!alike.waits_for.empty()) {
    const bool parks = alike.state == State::Waiting || alike.state == State::TimedWaiting;
    thread.blocker = Blocker{.kind = parks ? Blocker::Kind::Park : Blocker::Kind::Enter,
                             .lock = {.id = symbols.add_text(alike.waits_for)}};
    if (!parks && !is_native) thread.state = State::Blocked;
  }
  return thread;
}

}  // namespace

model::Recording make_up_dumps(const rules::Example& example) {
  // The fraction shows that the clock is fine enough to tell a thread that stands still.
  constexpr double kFirstCpuMs = 1.25;
  const bool has_cpu = std::ranges::any_of(example.threads, [](const auto& alike) { return alike.cpu_ms.has_value(); });
  const bool is_go =
      std::ranges::any_of(example.threads, [](const auto& alike) { return !wait_reason_of(alike).empty(); });
  model::Recording recording;
  std::map<std::string, std::size_t> ids;
  std::map<std::string, double> cpu_ms;
  for (std::uint32_t number = 1; number <= example.dumps; ++number) {
    const std::uint32_t seconds = (number - 1) * example.seconds_apart;
    model::Dump& dump = recording.dumps.emplace_back(model::Dump{
        .source = fmt::format("dump-{}", number),
        .line = 1,
        .format = "example",
        .time =
            model::Time{fmt::format("1970-01-01T{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
                        static_cast<double>(seconds)},
        .complete = true,
        .is_native = example.is_native,
        .is_go = is_go,
        .lists_monitors = !example.is_native && !is_go});
    std::map<std::string, int> numbers;
    for (const auto& alike : example.threads) {
      if (!alike.in_dumps.empty() && std::ranges::count(alike.in_dumps, number) == 0) continue;
      const model::Thread first = thread_like(alike, example.is_native, recording.symbols);
      for (std::uint32_t i = 0; i < alike.count; ++i) {
        model::Thread& thread = dump.threads.emplace_back(first);
        thread.name = alike.name;
        if (const auto mark = alike.name.rfind('#'); mark != std::string::npos)
          thread.name.replace(mark, 1, std::to_string(++numbers[alike.name]));
        // Numbered with gaps, as in a process whose threads come and go.
        thread.id = std::to_string(ids.try_emplace(thread.name, 2 * ids.size() + 1).first->second);
        thread.line = dump.threads.size();
        thread.named = !is_go;
        if (has_cpu) thread.cpu_ms = kFirstCpuMs + (cpu_ms[thread.name] += alike.cpu_ms.value_or(0));
      }
    }
  }
  return recording;
}

}  // namespace dumpdiag::authoring
