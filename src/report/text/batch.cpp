#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/report/batch.hpp"
#include "report/digest.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::report {
namespace {

using Cells = std::array<std::string_view, 5>;

constexpr Cells kTitles{"TICKET", "STATUS", "CAUSE", "STAGE", "CONFIDENCE"};
constexpr std::size_t kStatusColumn = 1;
constexpr std::size_t kStageColumn = 3;
/// One long name should not push every row's columns apart. A longer ticket overflows, since it has to be copied
/// whole, and on a terminal a longer stage loses its middle.
constexpr std::array<std::size_t, 5> kWidest{64, 10, 18, 32, 10};
/// What a stage keeps on a narrow terminal.
constexpr std::size_t kNarrowestStageColumn = 12;
constexpr std::size_t kGap = 2;
constexpr std::string_view kRowIndent = "    ";
/// Without --verbose, a problem names this many of its tickets.
constexpr std::size_t kNamedTickets = 10;

Cells cells_of(const TicketRow& row) {
  Cells cells{row.ticket, status_word(row), cause_text(row), row.verdict.stage, confidence_word(row)};
  std::ranges::replace(cells, std::string_view(), "-");
  return cells;
}

Style row_style(const TicketRow& row) { return row.error ? Style::Yellow : style_of(row.verdict.status); }

std::string problem_text(const FindingRow& finding) {
  if (finding.known && !finding.known->match.empty()) return finding.known->match;
  return finding.cause + (finding.where.empty() ? "" : fmt::format(" in {}", model::short_name(finding.where)));
}

/// What a ticket has besides its verdict, as a title and a text for each.
std::vector<std::pair<std::string_view, std::string>> extras_of(const TicketRow& row) {
  std::vector<std::pair<std::string_view, std::string>> extras;
  for (const FindingRow& finding : row.also) {
    if (finding.is_problem()) extras.emplace_back("Also", also_text(row, finding));
  }
  for (const describe::Concern& concern : row.concerns) extras.emplace_back("Concern", concern.text.plain());
  return extras;
}

std::string tickets(std::size_t count) { return fmt::format("{} ticket{}", count, count == 1 ? "" : "s"); }

class BatchText {
 public:
  BatchText(std::ostream& out, const Batch& batch, const TextOptions& options, bool wraps)
      : page_(out, options), batch_(batch), verbose_(options.verbose), wraps_(wraps) {}

  void write() {
    if (!batch_.rows.empty()) write_table();
    const auto once = std::ranges::find_if_not(batch_.problems, &Problem::recurs);
    write_problems("Recurring problems", {batch_.problems.begin(), once});
    if (verbose_) write_problems("Problems seen once", {once, batch_.problems.end()});
    write_totals();
  }

 private:
  void measure_columns() {
    const auto widen = [&](const Cells& cells) {
      for (std::size_t i = 0; i < cells.size(); ++i)
        widths_[i] = std::max(widths_[i], std::min(width_of(printable(cells[i])), kWidest[i]));
    };
    widen(kTitles);
    for (const TicketRow& row : batch_.rows) widen(cells_of(row));
    std::size_t total = kGap * (widths_.size() - 1);
    for (const std::size_t width : widths_) total += width;
    std::size_t& stage = widths_[kStageColumn];
    if (wraps_ && total > page_.width() && stage > kNarrowestStageColumn)
      stage -= std::min(total - page_.width(), stage - kNarrowestStageColumn);
  }

  void add_cells(const Cells& cells, Style style, Style status) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string text = wraps_ && i == kStageColumn ? fitted(cells[i], widths_[i]) : printable(cells[i]);
      page_.add(text, i == kStatusColumn ? status : style);
      if (wraps_ && i + 1 == cells.size()) return;
      page_.add(std::string(widths_[i] - std::min(width_of(text), widths_[i]) + kGap, ' '));
    }
  }

  void write_table() {
    measure_columns();
    add_cells(kTitles, Style::Bold, Style::Bold);
    if (!wraps_) page_.add("SUMMARY", Style::Bold);
    page_.end();
    for (const TicketRow& row : batch_.rows) {
      add_cells(cells_of(row), Style::Plain, row_style(row));
      if (wraps_) {
        page_.end();
        if (row.verdict.known)
          page_.add(kRowIndent).wrap("Known: " + known_text(*row.verdict.known), Style::Bold).end();
        page_.add(kRowIndent).wrap(summary_text(row), Style::Dim).end();
        for (const auto& [title, text] : extras_of(row))
          page_.add(kRowIndent).wrap(fmt::format("{}: {}", title, text)).end();
      } else {
        if (row.verdict.known) page_.add(fmt::format("[Known: {}] ", known_text(*row.verdict.known)), Style::Bold);
        page_.add(summary_text(row));
        for (const auto& [title, text] : extras_of(row)) page_.add(fmt::format(" [{}: {}]", title, text));
        page_.end();
      }
    }
    page_.end();
  }

  void write_problems(std::string_view title, std::span<const Problem> problems) {
    if (problems.empty()) return;
    page_.add(title, Style::Bold).end();
    page_.end();
    for (const Problem& problem : problems) {
      const FindingRow& first = *problem.finding;
      page_.add(first.signature, Style::Bold).add(fmt::format("  {}  ", tickets(problem.rows.size())));
      page_.add(model::word(first.status), style_of(first.status)).add("  ");
      page_.wrap(problem_text(first)).end();
      if (problem.signatures.size() > 1)
        page_.add(kRowIndent)
            .add("Joins    ", Style::Bold)
            .wrap(fmt::format("{} signatures", problem.signatures.size()))
            .end();
      if (first.known) page_.add(kRowIndent).add("Known    ", Style::Bold).wrap(known_text(*first.known)).end();
      page_.add(kRowIndent).add("Tickets  ", Style::Bold).wrap(names_in(problem)).end();
      page_.end();
    }
  }

  std::string names_in(const Problem& problem) const {
    const std::size_t shown = verbose_ ? problem.rows.size() : std::min(problem.rows.size(), kNamedTickets);
    std::string names;
    for (std::size_t i = 0; i < shown; ++i)
      names.append(i == 0 ? "" : ", ").append(batch_.rows[problem.rows[i]].ticket);
    if (shown < problem.rows.size()) names += fmt::format(", and {} more with --verbose", problem.rows.size() - shown);
    return names;
  }

  void write_totals() {
    std::string counts;
    for (const auto& [status, count] : batch_.counts) {
      if (count > 0) counts += fmt::format("{} {} {}", counts.empty() ? ":" : ",", count, status);
    }
    page_.wrap(tickets(batch_.rows.size()) + counts, Style::Bold).end();
  }

  Page page_;
  const Batch& batch_;
  bool verbose_;
  bool wraps_;
  std::array<std::size_t, kTitles.size()> widths_{};
};

}  // namespace

std::string also_text(const TicketRow& row, const FindingRow& finding) {
  return fmt::format("{}, {}{}{}{}", model::word(finding.status), problem_text(finding),
                     finding.is_ongoing ? "" : ", now over",
                     finding.process == row.verdict.process ? "" : ", in process " + finding.process,
                     finding.known ? ". Known: " + known_text(*finding.known) : "");
}

void write_text(std::ostream& out, const Batch& batch, const TextOptions& options, bool wraps) {
  BatchText(out, batch, options, wraps).write();
}

}  // namespace dumpdiag::report
