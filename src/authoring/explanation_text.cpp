#include <fmt/format.h>

#include <algorithm>
#include <span>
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
  for (const auto& [name, applies, function, is_built_in] : packs) {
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

/// The first few of `items`, and how many more there are.
template <typename Item, typename Name>
std::string first_few(const std::vector<Item>& items, Name name) {
  constexpr std::size_t kMostNamed = 6;
  std::string text;
  for (const Item& item : std::span(items).first(std::min(items.size(), kMostNamed)))
    text.append(text.empty() ? "" : ", ").append(name(item));
  return items.size() > kMostNamed ? fmt::format("{} and {} more", text, items.size() - kMostNamed) : text;
}

std::string title_of(const describe::FindingReading& finding) {
  std::string title(model::word(finding.status));
  if (finding.cause) title += fmt::format(", cause {}", model::word(*finding.cause));
  if (finding.symptom) title += fmt::format(", symptom {}, in {}", model::word(*finding.symptom), finding.stage);
  return title;
}

/// Many have one reason, and share a line.
void write_diagnoses(Page& page, const describe::FindingReading& finding, bool fired) {
  std::vector<describe::DiagnosisOutcome> lines;
  for (const auto& outcome : finding.diagnoses) {
    if (outcome.fired != fired) continue;
    const auto same = std::ranges::find(lines, outcome.reason, &describe::DiagnosisOutcome::reason);
    if (same == lines.end()) {
      lines.push_back(outcome);
    } else {
      same->rule += ", " + outcome.rule;
    }
  }
  for (const auto& line : lines) {
    page.add(fired ? "  fired  " : "  no     ", fired ? Style::Green : Style::Dim);
    page.wrap(fmt::format("{}: {}", line.rule, line.reason)).end();
  }
}

void write_finding(Page& page, const describe::FindingReading& finding, bool is_verdict) {
  page.end();
  page.add(is_verdict ? "Verdict: " : "Also: ", Style::Bold);
  page.wrap(fmt::format("{}; confidence {}", title_of(finding), model::word(finding.confidence)),
            report::style_of(finding.status))
      .end();
  if (!finding.culprits.empty()) {
    page.add(describe::part_of_root(finding.cause) == describe::Part::Culprit ? "  Culprits: " : "  Waiters: ");
    page.wrap(first_few(finding.culprits, [](const auto& each) { return fmt::format(R"("{}")", each.name); })).end();
  }
  write_signs(page, finding.signs);
  write_diagnoses(page, finding, true);
}

template <typename Test>
void write_stacks(Page& page, std::string_view title, const describe::ProcessExplanation& process, bool verbose,
                  Test is_wanted) {
  if (std::ranges::any_of(process.stacks, is_wanted)) heading(page, fmt::format("{}, with > at the operation", title));
  for (const auto& stack : process.stacks) {
    if (is_wanted(stack)) write_stack(page, stack, verbose);
  }
}

void write_waits(Page& page, const describe::ProcessExplanation& process) {
  if (!process.dismissed.empty()) heading(page, "Ends of wait chains that are no finding");
  for (const auto& [stage, cause, reason, signs] : process.dismissed) {
    page.add("  ").wrap(fmt::format("{} ({}): {}", stage, model::word(cause), reason)).end();
    write_signs(page, signs);
  }
  if (!process.waits.empty()) heading(page, "Waits without a named owner, and who may end each, by score");
  for (const auto& wait : process.waits) write_wait(page, wait);
}

void write_verdict(Page& page, const describe::ProcessExplanation& process) {
  page.add("Process ").add(process.label, Style::Bold).end();
  for (const auto& finding : process.findings) write_finding(page, finding, &finding == process.findings.data());
  // The likeliest reason why a new pack changes nothing.
  for (const auto& pack : process.packs) {
    if (pack.is_built_in || pack.applies) continue;
    page.add("  ").wrap(fmt::format(R"(Your pack {} is not used: no frame matches its "applies".)", pack.name),
                        Style::Yellow);
    page.end();
  }
}

void write_threads_asked_for(Page& page, const describe::ProcessExplanation& process, bool verbose) {
  if (process.stacks.empty()) heading(page, "The thread has no stack in these dumps");
  write_stacks(page, "Stacks", process, verbose, [](const auto&) { return true; });
  write_waits(page, process);
}

void write_whole_process(Page& page, const describe::ProcessExplanation& process, bool verbose) {
  const auto is_root = [](const describe::StackReading& stack) { return stack.part == describe::Part::Culprit; };
  const auto is_folded = [&](const describe::StackReading& stack) { return stack.is_declared_idle && !verbose; };
  write_stacks(page, "Stacks at the end of the chain", process, verbose, is_root);
  write_waits(page, process);
  write_stacks(page, std::ranges::any_of(process.stacks, is_root) ? "Other stacks" : "Stacks", process, verbose,
               [&](const auto& stack) { return !is_root(stack) && !is_folded(stack); });
  std::vector<std::string> folded;
  for (const auto& stack : process.stacks) {
    if (is_folded(stack)) folded.push_back(stack.stage);
  }
  std::ranges::sort(folded);
  folded.erase(std::ranges::unique(folded).begin(), folded.end());
  if (!folded.empty()) {
    heading(page, "Idle by the built-in packs (--verbose shows their stacks)");
    page.add("  ").wrap(first_few(folded, std::identity{})).end();
  }
  for (const auto& finding : process.findings) {
    heading(page, "Diagnoses that did not fire for: " + title_of(finding));
    write_diagnoses(page, finding, false);
  }
  write_packs(page, process.packs);
}

}  // namespace

void write_text(std::ostream& out, const describe::Explanation& explanation, const report::TextOptions& options) {
  Page page(out, options);
  for (const auto& process : explanation.processes) {
    if (&process != explanation.processes.data()) page.end();
    write_verdict(page, process);
    if (explanation.is_narrowed) {
      write_threads_asked_for(page, process, options.verbose);
    } else {
      write_whole_process(page, process, options.verbose);
    }
  }
}

}  // namespace dumpdiag::authoring
