#include "dumpdiag/rules/facts.hpp"

#include <algorithm>
#include <tuple>

namespace dumpdiag::rules {
namespace {

void overlay(Meaning& meaning, const Meaning& stronger) {
  const auto take = [](auto& field, auto value) {
    if (value != decltype(value){}) field = value;
  };
  take(meaning.code, stronger.code);
  take(meaning.does, stronger.does);
  take(meaning.waits_for, stronger.waits_for);
  take(meaning.talks_to, stronger.talks_to);
  take(meaning.label, stronger.label);
  take(meaning.resource, stronger.resource);
  take(meaning.queue, stronger.queue);
  meaning.contexts.add(stronger.contexts);
  meaning.hints.add(stronger.hints);
}

/// The pattern that spells out more of the name wins; then a rule with a condition, a later pack and a later rule.
auto strength(const FrameIndex::Entry* entry) {
  return std::tuple(entry->literal_size, entry->rule != nullptr && entry->rule->is_conditional(), entry->pack,
                    entry->rule);
}

/// What the rules without a condition say. From the weakest with one onwards, rules go to `to_reconsider` too.
Meaning plain_meaning(const std::vector<const FrameIndex::Entry*>& entries, const std::vector<bool>& applies,
                      std::vector<const FrameRule*>& to_reconsider) {
  Meaning meaning;
  for (const auto* entry : entries) {
    if (entry->rule == nullptr || !applies[entry->pack]) continue;
    if (!entry->rule->is_conditional()) overlay(meaning, entry->rule->meaning);
    if (entry->rule->is_conditional() || !to_reconsider.empty()) to_reconsider.push_back(entry->rule);
  }
  return meaning;
}

}  // namespace

Facts::Facts(const RuleBook& book, const model::Symbols& symbols, std::span<const model::Dump* const> dumps)
    : symbols_(&symbols),
      is_native_(std::ranges::any_of(dumps, &model::Dump::is_native)),
      applies_(book.packs().size()) {
  const auto look_up = [&](model::TextId name) -> const Known& {
    const auto [known, is_new] = known_.try_emplace(name);
    if (is_new) known->second.entries = book.index().find_most(symbols.text(name));
    return known->second;
  };
  const auto look_up_frame = [&](const model::Frame& frame) -> const Known& {
    if (is_native_) {
      look_up(frame.module);
      look_up(frame.file);
    }
    return look_up(frame.function);
  };
  const auto add_stack = [&](model::StackId stack) {
    const auto [entry, is_new] = lists_by_stack_.try_emplace(stack);
    if (!is_new) return;
    auto& lists = entry->second;
    for (const auto frame : symbols.stack(stack)) {
      for (const auto* match : look_up_frame(symbols.frame(frame)).entries) {
        if (match->rule == nullptr) lists.push_back(match->list);
        note_pack(book, *match);
      }
    }
    std::ranges::sort(lists);
  };
  const auto add_thread = [&](const model::Thread& thread) {
    add_stack(thread.stack);
    if (thread.wait_reason != 0) add_reason(book, thread.wait_reason);
    for (const auto& held : thread.holds) look_up(held.lock.type);
  };
  for (const auto* dump : dumps) std::ranges::for_each(dump->threads, add_thread);

  for (std::size_t number = applies_.size(); number-- > 0;) {
    applies_[number] = applies_[number] || book.packs()[number].applies.empty();
    if (applies_[number]) packs_.push_back(&book.packs()[number]);
  }
  for (auto& [name, known] : known_) {
    book.index().add_rest(symbols.text(name), applies_, known.entries);
    std::ranges::sort(known.entries, {}, strength);
    known.meaning = plain_meaning(known.entries, applies_, known.to_reconsider);
    if (known.meaning.code != Code::Runtime) known.meaning.hints.add(book.words().hints(symbols.text(name), applies_));
  }
  for (auto& [reason, known] : reasons_) {
    std::ranges::sort(known.entries, {}, strength);
    known.meaning = plain_meaning(known.entries, applies_, known.to_reconsider);
  }
}

void Facts::note_pack(const RuleBook& book, const FrameIndex::Entry& match) {
  if (match.list == &book.packs()[match.pack].applies) applies_[match.pack] = true;
}

void Facts::add_reason(const RuleBook& book, model::TextId reason) {
  const auto [known, is_new] = reasons_.try_emplace(reason);
  if (!is_new) return;
  auto& entries = known->second.entries;
  entries = book.index().find(std::string("[").append(symbols_->text(reason)).append("]"));
  std::erase_if(entries, [](const auto* entry) { return !entry->pattern.starts_with('['); });
  for (const auto* entry : entries) note_pack(book, *entry);
}

std::vector<Meaning> Facts::meanings(model::StackId stack) const {
  const auto frames = symbols_->stack(stack);
  std::vector<Meaning> found;
  found.reserve(frames.size());
  bool only_runtime_inside = true;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Known& known = known_.at(symbols_->frame(frames[i]).function);
    Meaning& meaning = found.emplace_back(known.meaning);
    for (const auto* rule : known.to_reconsider) {
      if (!rule->under.empty() && !has_frame(stack, rule->under)) continue;
      if (holds(*rule, frames.subspan(i + 1), only_runtime_inside)) overlay(meaning, rule->meaning);
    }
    // Nobody can list all of a C library's functions, but a debugger often says which library or file a frame is in.
    for (const auto origin : {symbols_->frame(frames[i]).module, symbols_->frame(frames[i]).file}) {
      if (is_native_ && meaning.code == Code::Unclaimed) meaning.code = known_.at(origin).meaning.code;
    }
    only_runtime_inside = only_runtime_inside && meaning.code == Code::Runtime;
  }
  return found;
}

std::vector<std::vector<const FrameIndex::Entry*>> Facts::rules_for(model::StackId stack) const {
  const auto frames = symbols_->stack(stack);
  const auto all_meanings = meanings(stack);
  std::vector<std::vector<const FrameIndex::Entry*>> found(frames.size());
  bool only_runtime_inside = true;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const model::Frame& frame = symbols_->frame(frames[i]);
    const auto add = [&](model::TextId name) {
      std::ranges::copy_if(known_.at(name).entries, std::back_inserter(found[i]), [&](const auto* entry) {
        if (entry->rule == nullptr || !applies_[entry->pack]) return false;
        if (name != frame.function) return entry->rule->meaning.code != Code::Unclaimed;
        return (entry->rule->under.empty() || has_frame(stack, entry->rule->under)) &&
               holds(*entry->rule, frames.subspan(i + 1), only_runtime_inside);
      });
    };
    if (is_native_) {
      add(frame.file);
      add(frame.module);
    }
    add(frame.function);
    only_runtime_inside = only_runtime_inside && all_meanings[i].code == Code::Runtime;
  }
  return found;
}

bool Facts::holds(const FrameRule& rule, std::span<const model::FrameId> outer, bool only_runtime_inside) const {
  const auto is_in = [&](const FramePatterns& patterns) {
    return [&](model::FrameId frame) { return matches(symbols_->frame(frame).function, patterns); };
  };
  if (rule.direct && !only_runtime_inside) return false;
  if (!rule.caller.empty() && (outer.empty() || !is_in(rule.caller)(outer.front()))) return false;
  return rule.under.empty() || std::ranges::any_of(outer, is_in(rule.under));
}

bool Facts::matches(model::TextId function, const FramePatterns& patterns) const {
  return std::ranges::count(known_.at(function).entries, &patterns, &FrameIndex::Entry::list) > 0;
}

bool Facts::has_frame(model::StackId stack, const FramePatterns& patterns) const {
  return std::ranges::binary_search(lists_by_stack_.at(stack), &patterns);
}

}  // namespace dumpdiag::rules
