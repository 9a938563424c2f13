#include <fmt/format.h>

#include <algorithm>

#include "describe/explain/readings.hpp"
#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

std::string answer_of(const Process& process, const Rival& rival) {
  switch (rival.kind) {
    case Rival::Kind::Idle: return "idle";
    case Rival::Kind::Outside: return "outside";
    case Rival::Kind::Nobody: return std::string(model::word(rival.dead_end));
    default: return process.stage(rival.threads.front()).name;
  }
}

}  // namespace

std::vector<SignUse> sign_uses(const Signs& signs) {
  std::vector<SignUse> uses;
  uses.reserve(signs.all().size());
  for (const Sign* sign : signs.all())
    uses.push_back(
        {std::string(sign->name), sign->weight, std::string(model::word(sign->basis)), std::string(sign->sentence)});
  return uses;
}

std::vector<WaitReading> wait_readings(const Diagnosis& diagnosis, const IsAsked& is_asked) {
  const Process& process = diagnosis.process;
  std::vector<WaitReading> readings;
  for (const Wait& wait : diagnosis.waits.inferred) {
    const auto waiter = std::ranges::find_if(wait.waiters, is_asked);
    if (waiter == wait.waiters.end() &&
        (wait.rivals.empty() || std::ranges::none_of(wait.rivals.front().threads, is_asked)))
      continue;
    const Sighting shown = is_asked(wait.example) || waiter == wait.waiters.end() ? wait.example : *waiter;
    const model::Thread& example = process.thread(shown);
    WaitReading& reading =
        readings.emplace_back(WaitReading{.stage = process.stage(wait.example).name,
                                          .activity = wait_phrase(process, wait.example, wait.awaited),
                                          .example = {example.name, example.id, place_of(process, shown)},
                                          .confidence = wait.confidence});
    for (const auto dump : wait.dumps)
      reading.thread_count =
          std::max(reading.thread_count, std::ranges::equal_range(wait.waiters, dump, {}, &Sighting::dump).size());
    for (const Rival& rival : wait.rivals) {
      auto signs = sign_uses(rival.signs);
      for (std::size_t i = 0; i < signs.size(); ++i)
        signs[i].text = sentence_of(process, *rival.signs.all()[i], wait, rival);
      reading.rivals.push_back({answer_of(process, rival), rival.signs.score(), std::move(signs)});
    }
  }
  return readings;
}

}  // namespace dumpdiag::describe
