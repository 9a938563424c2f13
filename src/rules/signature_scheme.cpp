#include "dumpdiag/rules/signature_scheme.hpp"

#include <algorithm>

#include "dumpdiag/rules/frame_index.hpp"
#include "dumpdiag/rules/pack.hpp"

namespace dumpdiag::rules {

Code code_for_signature(std::string_view function) {
  static const Pack scheme = read_built_in_pack(signature_scheme_file());
  static const FrameIndex index = [] {
    FrameIndex all;
    for (const auto& rule : scheme.frames) all.add(rule.match, &rule, 0);
    return all;
  }();
  const auto entries = index.find(function);
  return entries.empty() ? Code::Application
                         : std::ranges::min(entries, {}, &FrameIndex::Entry::rule)->rule->meaning.code;
}

}  // namespace dumpdiag::rules
