#include "dumpdiag/triage/known.hpp"

#include <algorithm>

#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::triage {

void KnownProblems::add(const std::string& signature, describe::Known known) {
  by_signature_[signature] = std::move(known);
}

void KnownProblems::add(const std::string& cause, const std::string& frame, describe::Known known) {
  known.match = (cause.empty() ? "anything" : cause) + " in " + frame;
  const auto number = static_cast<std::uint32_t>(by_frame_.size());
  by_frame_.push_back(std::make_shared<const ByFrame>(ByFrame{cause, {frame}, std::move(known)}));
  index_.add(by_frame_.back()->frame, nullptr, number);
}

std::optional<describe::Known> KnownProblems::look_up(const std::string& signature, std::string_view cause,
                                                      std::span<const std::string> functions) const {
  if (const auto entry = by_signature_.find(signature); entry != by_signature_.end()) return entry->second;
  if (signature.empty() || by_frame_.empty()) return std::nullopt;
  std::optional<std::uint32_t> latest;
  for (const std::string& function : functions) {
    for (const std::string_view name : {std::string_view(function), model::short_name(function)}) {
      for (const auto* match : index_.find(name)) {
        const std::string& wanted = by_frame_[match->pack]->cause;
        if (wanted.empty() || wanted == cause) latest = std::max(latest.value_or(0), match->pack);
      }
    }
  }
  return latest ? std::optional(by_frame_[*latest]->known) : std::nullopt;
}

void KnownProblems::annotate(describe::Report& report) const {
  if (by_signature_.empty() && by_frame_.empty()) return;
  const auto note = [&](describe::Finding& finding) {
    if (finding.cause)
      finding.known = look_up(finding.signature, model::word(*finding.cause), describe::functions_of(finding));
  };
  note(report.verdict);
  for (describe::ProcessReport& process : report.processes) {
    note(process.verdict);
    std::ranges::for_each(process.findings, note);
  }
}

}  // namespace dumpdiag::triage
