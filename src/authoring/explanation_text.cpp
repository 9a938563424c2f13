#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dumpdiag/authoring/output.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::authoring {
namespace {

using report::Page;
using report::Style;

void heading(Page& page, std::string_view text) {
  page.end();
  page.add(text, Style::Bold).end();
}

void write_packs(Page& page, const std::vector<describe::PackUse>& packs) {
  heading(page, "Packs");
  std::string always;
  std::string unused;
  for (const auto& [name, applies, function] : packs) {
    if (!function.empty()) {
      page.add("  ").add(name, Style::Bold).add(" applies, for the frame " + function).end();
    } else {
      std::string& list = applies ? always : unused;
      list.append(list.empty() ? "" : ", ").append(name);
    }
  }
  if (!always.empty()) page.add("  Always: ").wrap(always).end();
  if (!unused.empty()) page.add("  No frame for: ").wrap(unused, Style::Dim).end();
}

void write_frames(Page& page, const std::vector<describe::FrameReading>& frames, bool verbose) {
  std::size_t skipped = 0;
  const auto note_skipped = [&] {
    if (skipped > 0) page.add(fmt::format("      ... {} more", std::exchange(skipped, 0)), Style::Dim).end();
  };
  for (const auto& frame : frames) {
    const bool is_plain = std::ranges::all_of(frame.rules, &describe::RuleUse::is_minor);
    if (!verbose && is_plain && !frame.is_operation && !frame.is_site && &frame != frames.data()) {
      ++skipped;
      continue;
    }
    note_skipped();
    page.add(frame.is_operation ? "    > " : "      ").add(frame.function);
    page.add(frame.is_site ? "  (where)" : "", Style::Dim).end();
    for (const auto& use : frame.rules) {
      if (use.is_minor && !verbose) continue;
      page.add("          ").wrap(fmt::format("{}, by {} ({})", use.says, use.rule, use.pattern), Style::Dim).end();
    }
  }
  note_skipped();
}

void write_signs(Page& page, const std::vector<describe::SignUse>& signs) {
  for (const auto& sign : signs)
    page.add(fmt::format("    {:>+7g}  ", sign.weight), Style::Dim)
        .wrap(fmt::format("{} ({})", sign.text, sign.basis), Style::Dim)
        .end();
}

void write_wait(Page& page, const describe::WaitReading& wait) {
  page.end();
  page.add("  ").wrap(fmt::format("{} of {}: {}; confidence {}", wait.thread_count, wait.stage, wait.activity,
                                  model::word(wait.confidence)),
                      Style::Bold);
  page.end_with(fmt::format("{}:{}", wait.example.place.source, wait.example.place.line));
  for (const auto& rival : wait.rivals) {
    page.add(fmt::format("    {:<6g}", rival.score)).wrap(rival.answer).end();
    write_signs(page, rival.signs);
  }
}

void write_stack(Page& page, const describe::StackReading& stack, bool verbose) {
  page.end();
  page.add("  ").add(stack.activity, Style::Bold).add(": ");
  page.wrap(stack.thread_count == 1
                ? fmt::format(R"("{}")", stack.example.name)
                : fmt::format(R"({} threads, such as "{}")", stack.thread_count, stack.example.name));
  page.end_with(fmt::format("{}:{}", stack.example.place.source, stack.example.place.line));
  page.add("    ")
      .wrap(fmt::format("Stage {}, by {}.", stack.stage,
                        stack.stage_rule.empty() ? "thread name and entry frame" : stack.stage_rule))
      .end();
  for (const auto& remark : stack.remarks) page.add("    ").wrap(remark).end();
  write_signs(page, stack.signs);
  write_frames(page, stack.frames, verbose);
}

void write_finding(Page& page, const describe::FindingReading& finding) {
  std::string title = fmt::format("Diagnoses for: {}", model::word(finding.status));
  if (finding.cause) title += fmt::format(", cause {}", model::word(*finding.cause));
  if (finding.symptom) title += fmt::format(", symptom {}, in {}", model::word(*finding.symptom), finding.stage);
  heading(page, title);
  write_signs(page, finding.signs);
  // Many fail for one reason, and share a line.
  std::vector<describe::DiagnosisOutcome> lines;
  for (const auto& outcome : finding.diagnoses) {
    const auto same = std::ranges::find(lines, outcome.reason, &describe::DiagnosisOutcome::reason);
    if (same == lines.end()) {
      lines.push_back(outcome);
    } else {
      same->rule += ", " + outcome.rule;
    }
  }
  std::ranges::stable_partition(lines, &describe::DiagnosisOutcome::fired);
  for (const auto& [rule, fired, reason] : lines) {
    page.add(fired ? "  fired  " : "  no     ", fired ? Style::Green : Style::Dim);
    page.wrap(fmt::format("{}: {}", rule, reason)).end();
  }
}

}  // namespace

void write_text(std::ostream& out, const describe::Explanation& explanation, const report::TextOptions& options) {
  Page page(out, options);
  for (const auto& process : explanation.processes) {
    if (&process != explanation.processes.data()) page.end();
    page.add("Process ").add(process.label, Style::Bold).end();
    write_packs(page, process.packs);
    for (const auto& finding : process.findings) write_finding(page, finding);
    if (!process.dismissed.empty()) heading(page, "Ends of wait chains that are no finding");
    for (const auto& [stage, cause, reason, signs] : process.dismissed) {
      page.add("  ").wrap(fmt::format("{} ({}): {}", stage, model::word(cause), reason)).end();
      write_signs(page, signs);
    }
    if (!process.waits.empty()) heading(page, "Waits without a named owner, and who may end each, by score");
    for (const auto& wait : process.waits) write_wait(page, wait);
    heading(page, "Stacks, with > at the operation");
    for (const auto& stack : process.stacks) write_stack(page, stack, options.verbose);
  }
}

}  // namespace dumpdiag::authoring
