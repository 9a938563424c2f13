#include "diagnose/incident.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "input/scratch_folder.hpp"

namespace dumpdiag::test {
namespace {

using model::Blocker;
using model::State;

model::StackId stack_of(model::Symbols& symbols, const std::string& text) {
  std::vector<model::FrameId> frames;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto colon = word.rfind(':');
    const bool has_line =
        colon != std::string::npos && word.find_first_not_of("0123456789", colon + 1) == std::string::npos;
    frames.push_back(
        symbols.add_frame({.function = symbols.add_text(has_line ? word.substr(0, colon) : word),
                           .line = has_line ? static_cast<std::uint32_t>(std::stoi(word.substr(colon + 1))) : 0}));
  }
  return symbols.add_stack(frames);
}

std::string joined(const std::vector<describe::Evidence>& items) {
  std::string text;
  for (const auto& item : items) text += item.text.plain() + "\n";
  return text;
}

}  // namespace

const rules::RuleBook& built_in_rules() {
  static const rules::RuleBook book = rules::load_rules();
  return book;
}

Threads& Threads::stopped(Blocker::Kind kind, const std::string& object) {
  blocker_ = kind;
  object_ = object;
  return *this;
}

Threads& Threads::holding(const std::string& lock) {
  holds_.push_back(lock);
  return *this;
}

Threads& Threads::timed() {
  timed_ = true;
  return *this;
}

Threads& Threads::is_virtual() {
  virtual_ = true;
  return *this;
}

Threads& Threads::using_cpu(double ms) {
  cpu_ms_ = ms;
  return *this;
}

model::Thread Incident::thread_of(const Threads& spec, const std::string& name) {
  auto& symbols = recording_.symbols;
  model::Thread thread{
      .name = name, .state = State::Runnable, .stack = stack_of(symbols, spec.stack_), .is_virtual = spec.virtual_};
  if (spec.stack_.starts_with(kPark) || spec.stack_.starts_with(kWait)) thread.state = State::Waiting;
  if (spec.timed_ || spec.stack_.starts_with(kSleep)) thread.state = State::TimedWaiting;
  if (spec.blocker_ == Blocker::Kind::Enter) thread.state = State::Blocked;
  const auto lock = [&](const std::string& id) {
    return model::Lock{symbols.add_text(id), symbols.add_text("java.lang.Object")};
  };
  if (spec.blocker_) {
    const bool is_class = spec.blocker_ == Blocker::Kind::ClassInit;
    thread.blocker = Blocker{.kind = *spec.blocker_,
                             .lock = is_class ? model::Lock{0, symbols.add_text(spec.object_)} : lock(spec.object_)};
  }
  for (const auto& held : spec.holds_) thread.holds.push_back({.lock = lock(held)});
  return thread;
}

Incident::Incident(const std::vector<Snapshot>& dumps) {
  const auto uses_cpu = [](const Snapshot& threads) {
    return std::ranges::any_of(threads, [](const Threads& spec) { return spec.cpu_ms_.has_value(); });
  };
  const bool has_cpu = std::ranges::any_of(dumps, uses_cpu);
  std::map<std::string, std::size_t> ids;
  std::map<std::string, double> cpu_ms;
  for (const Snapshot& snapshot : dumps) {
    const std::size_t number = recording_.dumps.size();
    model::Dump dump{.source = fmt::format("dump-{}", number + 1),
                     .line = 1,
                     .format = "hotspot",
                     .time = model::Time{fmt::format("2026-01-01T00:{:02}:{:02}", number * 5 / 60, number * 5 % 60),
                                         5.0 * static_cast<double>(number)},
                     .complete = true,
                     .lists_monitors = true};
    std::map<std::string, int> numbers;
    for (const Threads& spec : snapshot) {
      for (int i = 0; i < spec.count_; ++i) {
        std::string name = spec.name_;
        if (const auto mark = name.find('#'); mark != std::string::npos)
          name.replace(mark, 1, std::to_string(++numbers[spec.name_]));
        model::Thread& thread = dump.threads.emplace_back(thread_of(spec, name));
        // Numbered with gaps, as in a process whose threads come and go.
        thread.id = std::to_string(ids.try_emplace(name, 2 * ids.size() + 1).first->second);
        thread.line = dump.threads.size();
        if (has_cpu) thread.cpu_ms = 1.25 + (cpu_ms[name] += spec.cpu_ms_.value_or(0));
      }
    }
    recording_.dumps.push_back(std::move(dump));
  }
}

Incident& Incident::with_each_dump(const std::function<void(model::Dump&)>& change) {
  std::ranges::for_each(recording_.dumps, change);
  return *this;
}

Incident& Incident::with_pack(const std::string& json) {
  pack_ = json;
  return *this;
}

describe::Report Incident::report() const {
  if (pack_.empty()) return describe::report_on(recording_, built_in_rules());
  const ScratchFolder folder;
  return describe::report_on(recording_, rules::load_rules({.paths = {folder.write("pack.json", pack_)}}));
}

std::string Incident::outcome() const {
  const describe::Finding found = verdict();
  std::string text(model::word(found.status));
  if (found.cause) text += fmt::format(" {}", model::word(*found.cause));
  std::vector<std::string> names;
  for (const auto& group : found.culprits) {
    for (const auto& thread : group.threads) names.push_back(thread.name);
  }
  std::ranges::sort(names);
  if (names.size() > 3) return fmt::format("{}: {} and {} more", text, names.front(), names.size() - 1);
  for (const auto& name : names) text += (&name == names.data() ? ": " : " ") + name;
  return text;
}

std::string Incident::advice() const {
  std::string text;
  for (const auto& line : all_advice(verdict())) text += line.plain() + "\n";
  return text;
}

std::string Incident::evidence() const { return joined(all_evidence(verdict())); }
std::string Incident::notes() const { return joined(report().processes.front().harmless); }

}  // namespace dumpdiag::test
