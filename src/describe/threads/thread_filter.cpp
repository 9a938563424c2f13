#include "dumpdiag/describe/thread_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "dumpdiag/rules/name_pattern.hpp"

namespace dumpdiag::describe {
namespace {

/// Patterns of which any may match. With none, everything does.
class Patterns {
 public:
  explicit Patterns(const std::vector<std::string>& sources) {
    for (const auto& source : sources) patterns_.push_back({source, rules::NamePattern(source)});
  }

  bool match(std::string_view text) {
    bool found = patterns_.empty();
    for (Pattern& pattern : patterns_) {
      const bool is_literal = text.find(pattern.source) != std::string_view::npos;
      pattern.was_literal = pattern.was_literal || is_literal;
      found = found || is_literal || pattern.regex.matches(text);
    }
    return found;
  }

  /// Only now is it known whether a broken regular expression was meant as one.
  void refuse_if_broken(std::string_view subject) const {
    for (const Pattern& pattern : patterns_) {
      if (pattern.was_literal || pattern.regex.error().empty()) continue;
      throw std::invalid_argument(fmt::format("no {} contains \"{}\", and it is not a regular expression ({})", subject,
                                              pattern.source, pattern.regex.error()));
    }
  }

 private:
  struct Pattern {
    std::string source;
    rules::NamePattern regex;
    bool was_literal = false;
  };
  std::vector<Pattern> patterns_;
};

template <typename Value>
bool allows(const std::vector<Value>& allowed, const Value& value) {
  return allowed.empty() || std::ranges::find(allowed, value) != allowed.end();
}

template <typename Test>
bool has_name(const FollowedThread& thread, Test test) {
  return test(thread.name) || std::ranges::any_of(thread.appearances, [&](const Appearance& appearance) {
           return !appearance.name.empty() && test(appearance.name);
         });
}

/// "0x58ad" and "22701" are one number.
std::optional<std::uint64_t> number_in(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  text.remove_prefix(is_hex ? 2 : 0);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, is_hex ? 16 : 10);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

/// An id or an address, as dumps write them: "#26", "Id=26", "nid=0x58ad", "[22701]", "LWP 22701", "<0x00000007c0a1>".
class WrittenId {
 public:
  explicit WrittenId(std::string_view text) : text_(text) {
    is_native_ = text.starts_with("nid") || text.starts_with("LWP") || text.starts_with('[');
    is_javas_ = text.starts_with('#') || text.starts_with("Id");
    const bool has_label = is_native_ || is_javas_ || text.starts_with("tid") || text.starts_with('<');
    text.remove_prefix(has_label ? text.find_last_of("#=<[ ") + 1 : 0);
    number_ = number_in(text.substr(0, text.find_first_of(">]")));
  }

  bool is(const std::string& id) const { return !id.empty() && (id == text_ || (number_ && number_in(id) == number_)); }
  bool is_of(const FollowedThread& thread) const {
    return (!is_native_ && is(thread.id)) || (!is_javas_ && is(thread.native_id)) ||
           (thread.address != 0 && number_ == thread.address);
  }

 private:
  std::string_view text_;
  std::optional<std::uint64_t> number_;
  bool is_native_;
  bool is_javas_;
};

/// Keeps the holder and the waiters of the lock with this id, if there is one.
bool keep_users_of_lock(const WrittenId& id, ThreadList& listing) {
  const auto is_it = [&](const ListedLock& lock) { return id.is(lock.id); };
  if (std::ranges::none_of(listing.processes,
                           [&](const ProcessThreads& each) { return std::ranges::any_of(each.locks, is_it); }))
    return false;
  for (ProcessThreads& process : listing.processes) {
    for (FollowedThread& thread : process.threads) {
      for (Appearance& seen : thread.appearances)
        std::erase_if(seen.locks, [&](std::uint32_t lock) { return !is_it(process.locks[lock]); });
      std::erase_if(thread.appearances, [](const Appearance& seen) { return seen.locks.empty(); });
    }
  }
  return true;
}

void keep_followed(const std::string& wanted, ThreadList& listing) {
  const WrittenId id(wanted);
  const auto is_wanted = [&](const std::string& text) { return !text.empty() && text == wanted; };
  const auto is_exact = [&](const FollowedThread& thread) { return id.is_of(thread) || has_name(thread, is_wanted); };
  const bool has_exact = std::ranges::any_of(
      listing.processes, [&](const ProcessThreads& process) { return std::ranges::any_of(process.threads, is_exact); });

  if (!has_exact && keep_users_of_lock(id, listing)) return;
  Patterns pattern({wanted});
  const auto is_like = [&](const std::string& name) { return pattern.match(name); };
  for (ProcessThreads& process : listing.processes) {
    for (FollowedThread& thread : process.threads) {
      if (has_exact ? !is_exact(thread) : !has_name(thread, is_like)) thread.appearances.clear();
    }
  }
  if (!has_exact) pattern.refuse_if_broken("thread's name");
}

/// As a dump writes it, so that a frame can be pasted whole.
std::string searched_text(const ListedFrame& frame) {
  const auto& [function, file, line] = frame.source;
  if (file.empty()) return frame.module.empty() ? function : fmt::format("{}({})", function, frame.module);
  return line == 0 ? fmt::format("{}({})", function, file) : fmt::format("{}({}:{})", function, file, line);
}

std::vector<bool> passing_groups(const ThreadFilter& filter, Patterns& frames, const ProcessThreads& process) {
  std::vector<bool> is_wanted;
  is_wanted.reserve(process.frames.size());
  for (const ListedFrame& frame : process.frames)
    is_wanted.push_back(frames.match(frame.source.function) || frames.match(searched_text(frame)));
  std::vector<bool> passes;
  passes.reserve(process.groups.size());
  for (const StackGroup& group : process.groups) {
    const bool has_frame = std::ranges::any_of(group.stack, [&](std::uint32_t frame) { return is_wanted[frame]; });
    passes.push_back((filter.frames.empty() || has_frame) && allows(filter.activities, group.activity));
  }
  return passes;
}

void refuse_missing_dump(const ThreadFilter& filter, const ThreadList& listing) {
  std::size_t most = 0;
  for (const ProcessThreads& process : listing.processes) most = std::max(most, process.dumps.size());
  if (filter.dump > most)
    throw std::invalid_argument(fmt::format("there is no dump {}; the last is {}", filter.dump, most));
}

}  // namespace

void apply_filter(const ThreadFilter& filter, ThreadList& listing) {
  if (filter.empty()) return;
  refuse_missing_dump(filter, listing);
  if (filter.followed) keep_followed(*filter.followed, listing);
  Patterns names(filter.names);
  Patterns stages(filter.stages);
  Patterns frames(filter.frames);
  for (ProcessThreads& process : listing.processes) {
    const std::vector<bool> group_passes = passing_groups(filter, frames, process);
    std::vector<bool> stage_passes;
    stage_passes.reserve(process.stages.size());
    for (const std::string& stage : process.stages) stage_passes.push_back(stages.match(stage));
    for (FollowedThread& thread : process.threads) {
      const bool name_passes = names.match(thread.name);
      std::erase_if(thread.appearances, [&](const Appearance& appearance) {
        const bool passes = (appearance.name.empty() ? name_passes : names.match(appearance.name)) &&
                            stage_passes[thread.stage] && group_passes[appearance.group] &&
                            allows(filter.states, appearance.state) &&
                            (filter.dump == 0 || filter.dump == appearance.dump + 1);
        return !passes;
      });
    }
  }
  names.refuse_if_broken("thread's name");
  stages.refuse_if_broken("stage's name");
  frames.refuse_if_broken("frame");
}

}  // namespace dumpdiag::describe
