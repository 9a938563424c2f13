#include "dumpdiag/report/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "report/digest.hpp"
#include "report/markdown/markup.hpp"

namespace dumpdiag::report {
namespace {

using describe::Finding;
using describe::ProcessReport;
using markdown::cell;
using markdown::code;
using markdown::prose;

/// Without --verbose, longer lists are cut to these.
constexpr std::size_t kChainRows = 6;
constexpr std::size_t kListed = 3;
constexpr std::size_t kFramesShown = 12;
/// What a ticket shows of a code block without scrolling.
constexpr std::size_t kStripMarks = 72;

std::string capitalised(std::string_view word) {
  return static_cast<char>(word.front() - 'a' + 'A') + std::string(word.substr(1));
}

std::string frame_of(const describe::StackFrame& frame) { return code(short_frame(frame, /*with_folder=*/false)); }

std::string_view root_role(const Finding& finding) {
  if (finding.status == describe::Status::Deadlocked) return "**Deadlocked**";
  // These are not at fault: whoever should free them is missing.
  const bool is_stranded = finding.cause == model::Cause::Leak || finding.cause == model::Cause::MissingConsumer;
  return is_stranded ? "**Stranded**" : "**Bottleneck**";
}

/// One process. Every block that it writes starts with the blank line before it.
class Section {
 public:
  Section(std::ostream& out, const ProcessReport& process, const Places& ticket, bool verbose)
      : out_(out), process_(process), ticket_(ticket), places_(process), verbose_(verbose) {}

  void write(bool names_process, bool is_brief) {
    write_verdict(process_.verdict);
    if (names_process) out_ << "\nProcess: " << code(ticket_.label(process_.label)) << '\n';
    if (is_brief) return;
    if (const auto strip = strip_of(process_, kStripMarks))
      out_ << "\nDumps " << prose(strip->key) << ":\n\n" << markdown::block({&strip->marks, 1});
    write_details(process_.verdict);
    const auto others = std::span(process_.findings).subspan(process_.findings.empty() ? 0 : 1);
    if (verbose_) {
      for (const Finding& finding : others) {
        out_ << '\n';
        write_verdict(finding);
        write_details(finding);
      }
    } else {
      write_list("Also found", others, [&](const Finding& finding) {
        return fmt::format("{} Confidence is {}.{}", lead_of(finding), model::word(finding.confidence),
                           finding.known ? " Known: " + prose(known_text(*finding.known)) : "");
      });
    }
    write_list("Concerns", concern_notes(process_), [&](const describe::Evidence& note) { return noted(note); });
    write_list("What differs", change_notes(process_), [&](const describe::Evidence& note) { return noted(note); });
    // Beside a real problem, a customer has no use for what is none.
    if (verbose_ || process_.findings.empty())
      write_list("Looks alarming, but is harmless", process_.harmless,
                 [&](const describe::Evidence& note) { return noted(note); });
    write_basis();
  }

 private:
  std::string lead_of(const Finding& finding) const {
    return prose(finding.lead.with([&](describe::Piece& piece) {
      if (piece.kind == describe::Piece::Kind::Process) piece.text = ticket_.label(piece.text);
    }));
  }

  void write_verdict(const Finding& finding) {
    out_ << fmt::format("## {} \u2014 {}\n\n{} Confidence is **{}**.\n", capitalised(model::word(finding.status)),
                        prose(finding.headline), lead_of(finding), model::word(finding.confidence));
    if (finding.known) out_ << "\n**Known problem:** " << prose(known_text(*finding.known)) << '\n';
  }

  void write_details(const Finding& finding) {
    write_actions(finding);
    if (finding.chain.empty() && finding.evidence.empty()) return;
    out_ << "\n### Evidence\n";
    write_chain(finding);
    write_cycle(finding);
    if (finding.lead != finding.summary || finding.where || !finding.evidence.empty()) out_ << '\n';
    if (finding.lead != finding.summary)
      out_ << "- The " << finding.noun << " is " << code(finding.culprits.front().threads.front().name) << ".\n";
    if (const auto& where = finding.where) {
      out_ << "- The code is " << frame_of(where->frame) << (where->caller ? ", under " + frame_of(*where->caller) : "")
           << ". See " << code(places_.text(where->place)) << ".\n";
    }
    write_items(finding.evidence, [&](const describe::Evidence& note) { return noted(note); });
    write_stacks(finding);
  }

  void write_actions(const Finding& finding) {
    out_ << "\n### What to do\n";
    if (!finding.advice.empty()) out_ << '\n';
    for (std::size_t i = 0; i < finding.advice.size(); ++i) out_ << i + 1 << ". " << prose(finding.advice[i]) << '\n';
    describe::Sentence avoid;
    for (const describe::Sentence& sentence : finding.avoid) avoid += say(avoid.empty() ? "{}" : " {}", sentence);
    const auto write_answer = [&](std::string_view question, const describe::Sentence& answer) {
      if (!answer.empty()) out_ << "\n**" << question << "** " << prose(answer) << '\n';
    };
    write_answer("Who should act?", finding.owner);
    write_answer("Does a restart help?", finding.restart);
    write_answer("What should not be changed?", avoid);
  }

  void write_chain(const Finding& finding) {
    auto rows = finding.chain;
    if (rows.empty()) return;
    const std::size_t dropped = keep_main_rows(rows, verbose_ ? rows.size() : kChainRows);
    if (process_.dumps.size() > 1) out_ << "\nAs " << code(places_.file(rows.back().place)) << " has it:\n";
    out_ << "\n| Role | Stage | " << as_title(finding.noun) << "s | Doing |\n|---|---|---|---|\n";
    if (dropped > 0) out_ << fmt::format("| Other | | {} | |\n", dropped);
    for (const auto& row : rows) {
      out_ << fmt::format("| {} | {} | {} of {} | {} |\n", row.is_root ? root_role(finding) : "Held up",
                          cell(code(row.thread.empty() ? row.stage : row.thread)), row.thread_count, row.stage_size,
                          cell(prose(row.detail)));
    }
  }

  void write_cycle(const Finding& finding) {
    if (finding.cycle.empty()) return;
    out_ << "\nThe cycle:\n\n";
    const std::size_t shown = verbose_ ? finding.cycle.size() : std::min(finding.cycle.size(), kChainRows);
    for (std::size_t i = 0; i < shown; ++i)
      out_ << i + 1 << ". " << noted({finding.cycle[i].text, finding.cycle[i].thread.place}) << '\n';
    if (shown < finding.cycle.size()) out_ << shown + 1 << ". And " << finding.cycle.size() - shown << " more.\n";
  }

  void write_stacks(const Finding& finding) {
    // Each side of a deadlock is needed to mend it.
    const std::size_t most = verbose_ ? finding.culprits.size() : finding.cycle.empty() ? 1 : kListed;
    for (const auto& group : std::span(finding.culprits).first(std::min(most, finding.culprits.size()))) {
      if (group.stack.empty()) continue;
      const std::size_t more = group.threads.size() - 1;
      out_ << "\nThe stack of " << code(group.threads.front().name)
           << (more > 0 ? fmt::format(" and {} more", more) : "") << ", at "
           << code(places_.text(group.threads.front().place)) << ":\n\n";
      std::vector<std::string> lines;
      for (StackLine& line :
           stack_lines(finding, group, verbose_ ? group.stack.size() : kFramesShown, /*with_folders=*/false))
        lines.push_back(std::move(line.text));
      out_ << markdown::block(lines);
    }
  }

  void write_basis() {
    const auto& dumps = process_.dumps;
    const auto describe = [&](const describe::DumpReport& dump) {
      return code(places_.file(dump.place)) + (dump.time.empty() ? "" : " at " + code(dump.time));
    };
    out_ << "\nFrom "
         << (dumps.size() == 1
                 ? "one dump: " + describe(dumps.front())
                 : fmt::format("{} dumps: {} to {}", dumps.size(), describe(dumps.front()), describe(dumps.back())))
         << '.';
    if (const auto& signature = process_.verdict.signature; !signature.empty())
      out_ << " Signature: " << code(signature) << '.';
    out_ << '\n';
  }

  std::string noted(const describe::Evidence& note) const {
    return prose(note.text) + (verbose_ && note.place ? " See " + code(places_.text(*note.place)) + "." : "");
  }

  template <typename Items, typename Say>
  void write_items(const Items& items, Say say) {
    // One more item is as short as the line that would count it.
    const std::size_t shown = verbose_ || items.size() <= kListed + 1 ? items.size() : kListed;
    for (std::size_t i = 0; i < shown; ++i) out_ << "- " << say(items[i]) << '\n';
    if (shown < items.size()) out_ << "- And " << items.size() - shown << " more.\n";
  }

  template <typename Items, typename Say>
  void write_list(std::string_view title, const Items& items, Say say) {
    if (items.empty()) return;
    out_ << "\n### " << title << "\n\n";
    write_items(items, say);
  }

  std::ostream& out_;
  const ProcessReport& process_;
  const Places& ticket_;
  Places places_;
  bool verbose_;
};

/// Standard error does not travel with the report, and a cut or repeated dump bears on the verdict.
void write_warnings(std::ostream& out, const std::vector<model::Warning>& warnings, const Places& places,
                    bool verbose) {
  if (warnings.empty()) return;
  out << "\n## Notes on the input\n\n";
  const std::size_t shown = verbose ? warnings.size() : std::min(warnings.size(), kListed);
  for (const auto& warning : std::span(warnings).first(shown))
    out << "- " << prose(places.without_folder(warning.message)) << '\n';
  if (shown < warnings.size()) out << "- And " << warnings.size() - shown << " more.\n";
}

}  // namespace

void write_markdown(std::ostream& out, const describe::Report& report, bool verbose, std::string_view tool_version) {
  const Places ticket(report);
  const auto processes = by_seriousness(report);
  for (const ProcessReport* process : processes) {
    const bool is_first = process == processes.front();
    if (!is_first) out << '\n';
    const bool is_brief = !verbose && !is_first && !has_news(*process);
    Section(out, *process, ticket, verbose).write(processes.size() > 1, is_brief);
  }
  write_warnings(out, report.warnings, ticket, verbose);
  out << "\n*Written by dumpdiag " << tool_version << ".*\n";
}

}  // namespace dumpdiag::report
