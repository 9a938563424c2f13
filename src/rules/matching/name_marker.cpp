#include "dumpdiag/rules/name_marker.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <memory>

namespace dumpdiag::rules {
namespace {

/// A thread pattern, and what its groups mark.
class Marking {
 public:
  explicit Marking(const NamePattern& pattern)
      : regex_(std::make_shared<const RE2>(std::string(pattern.source()), RE2::Quiet)) {
    for (const auto& [name, group] : regex_->NamedCapturingGroups()) {
      const auto kind = model::from_word<model::Private>(name);
      if (kind && std::ranges::count(kMarkingGroups, name) > 0) groups_.emplace_back(group, *kind);
    }
  }

  bool marks_anything() const { return !groups_.empty(); }

  /// Every match counts, since a name may have two of a product's ids.
  void mark(std::string_view name, std::vector<model::PrivatePart>& parts) const {
    const re2::StringPiece text(name.data(), name.size());
    // Much the quicker of the two.
    if (!RE2::PartialMatch(text, *regex_)) return;
    const int count = regex_->NumberOfCapturingGroups() + 1;
    std::vector<re2::StringPiece> found(count);
    const auto start_of = [&](int group) { return static_cast<std::size_t>(found[group].data() - name.data()); };
    for (std::size_t from = 0;
         from < name.size() && regex_->Match(text, from, name.size(), RE2::UNANCHORED, found.data(), count);) {
      for (const auto& [group, kind] : groups_) {
        if (!found[group].empty()) parts.push_back({kind, start_of(group), found[group].size()});
      }
      from = start_of(0) + std::max<std::size_t>(found[0].size(), 1);
    }
  }

 private:
  std::shared_ptr<const RE2> regex_;
  std::vector<std::pair<int, model::Private>> groups_;
};

}  // namespace

model::NameMarker name_marker(const RuleBook& book) {
  std::vector<Marking> markings;
  const auto add = [&](const NamePattern& pattern) {
    if (Marking marking(pattern); marking.marks_anything()) markings.push_back(std::move(marking));
  };
  for (const Pack& pack : book.packs()) {
    std::ranges::for_each(pack.redact, add);
    for (const Stage& stage : pack.stages) add(stage.threads);
  }
  return [markings = std::move(markings)](std::string_view name) {
    std::vector<model::PrivatePart> parts;
    for (const Marking& marking : markings) marking.mark(name, parts);
    return parts;
  };
}

}  // namespace dumpdiag::rules
