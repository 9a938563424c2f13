#include "dumpdiag/rules/name_pattern.hpp"

#include <re2/re2.h>

#include <mutex>

namespace dumpdiag::rules {

class NamePattern::State {
 public:
  explicit State(std::string source) : source_(std::move(source)) {}

  const std::string& source() const { return source_; }

  const RE2& regex() {
    std::call_once(compiled_, [this] { regex_ = std::make_unique<RE2>(source_, RE2::Quiet); });
    return *regex_;
  }

 private:
  std::string source_;
  std::once_flag compiled_;
  std::unique_ptr<RE2> regex_;
};

NamePattern::NamePattern(std::string source) : state_(std::make_shared<State>(std::move(source))) {}

std::string_view NamePattern::source() const { return empty() ? std::string_view() : state_->source(); }

std::string NamePattern::error() const { return empty() ? "" : state_->regex().error(); }

std::vector<std::string> NamePattern::capture_names() const {
  std::vector<std::string> names;
  if (empty()) return names;
  for (const auto& [name, group] : state_->regex().NamedCapturingGroups()) names.push_back(name);
  return names;
}

bool NamePattern::matches(std::string_view name) const {
  return !empty() && RE2::PartialMatch({name.data(), name.size()}, state_->regex());
}

Variables NamePattern::captures(std::string_view name) const {
  Variables found;
  if (empty()) return found;
  const RE2& regex = state_->regex();
  if (regex.NamedCapturingGroups().empty()) return found;
  const int count = regex.NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(count);
  if (!regex.Match({name.data(), name.size()}, 0, name.size(), RE2::UNANCHORED, groups.data(), count)) return found;
  for (const auto& [variable, group] : regex.NamedCapturingGroups()) {
    if (!groups[group].empty()) found.emplace(variable, std::string_view(groups[group].data(), groups[group].size()));
  }
  return found;
}

}  // namespace dumpdiag::rules
