#include <algorithm>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/report/html.hpp"
#include "report/html/document.hpp"
#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/html/ticket.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report {
namespace html {
namespace {

/// The table of tickets can be searched for the rest.
constexpr std::size_t kTicketsNamed = 6;
constexpr std::size_t kProblemsShown = 10;

bool has_problem(const TicketRow& row) { return !row.error && row.verdict.is_problem(); }

std::string headline_of(const Batch& batch) {
  const auto count = std::ranges::count_if(batch.rows, has_problem);
  const std::string tickets = counted(batch.rows.size(), "ticket");
  if (count > 0) return fmt::format("{} of {} {} congested or deadlocked", count, tickets, count == 1 ? "is" : "are");
  const auto unjudged = std::ranges::count_if(batch.rows, [](const TicketRow& row) {
    return row.error || row.verdict.status == describe::Status::Inconclusive;
  });
  return unjudged > 0 ? fmt::format("{} of {} could not be judged", unjudged, tickets)
                      : fmt::format("Nothing is backed up in {}", tickets);
}

void write_counts(Markup& html, const Batch& batch) {
  html(R"(<ul class="counts">)");
  for (const auto& [status, count] : batch.counts) {
    if (count == 0) {
      html(R"(<li><span><b>0</b> {}</span></li>)", status);
    } else {
      html(R"(<li class="{0}"><a href="#tickets" data-status="{0}"><b>{1}</b> {0}</a></li>)", status, count);
    }
  }
  html("</ul>\n");
}

void write_problem(Markup& html, const Batch& batch, const Problem& problem) {
  const FindingRow& first = *problem.finding;
  html(R"(<li><p class="size"><a href="#tickets" data-search="{}"><b>{}</b> tickets</a></p><div>)",
       problem.signatures.size() > 1 ? first.known->match : first.signature, problem.rows.size());
  html(R"(<h3><span class="status {0}">{0}</span> {1})", model::word(first.status), first.cause);
  if (!first.where.empty()) html(" in <code>{}</code>", model::short_name(first.where));
  html("</h3><p>{}</p>", first.summary);
  write_known(html, first.known);
  html(R"(<p class="note"><code>{}</code> in )", first.signature);
  const std::size_t named = std::min(problem.rows.size(), kTicketsNamed);
  for (std::size_t i = 0; i < named; ++i) html("{}{}", i == 0 ? "" : ", ", batch.rows[problem.rows[i]].ticket);
  if (named < problem.rows.size()) html(" and {} more", problem.rows.size() - named);
  html("</p></div></li>\n");
}

void write_problems(Markup& html, const Batch& batch) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(batch.problems, &Problem::recurs));
  if (count == 0) return;
  html(R"(<section><h2>Recurring problems</h2><div class="card flush"><ol class="problems">)");
  for (std::size_t i = 0; i < count; ++i) {
    if (i == kProblemsShown)
      html(R"(</ol><details class="more"><summary>{}</summary><ol class="problems">)",
           counted(count - i, "more problem"));
    write_problem(html, batch, batch.problems[i]);
  }
  html("</ol>");
  if (count > kProblemsShown) html("</details>");
  html("</div></section>\n");
}

void write_ticket(Markup& html, const TicketRow& row, const LineOf& line_of) {
  html(R"(<tbody data-status="{0}"><tr><td><span class="status {0}">{0}</span>)", status_word(row));
  if (!row.error) html(R"( <span class="confidence {0}">{0}</span>)", confidence_word(row));
  html(R"(</td> <th scope="row">{})", row.ticket);
  if (!row.error) html(R"( <span class="note">{}</span>)", counted(row.dump_count, "dump"));
  html("</th> <td><strong>{}</strong>", cause_text(row));
  if (!row.error && !row.verdict.stage.empty()) html(R"( <span class="note">{}</span>)", row.verdict.stage);
  html("</td> <td><p>{}</p> ", summary_text(row));
  write_known(html, row.verdict.known);
  if (!row.error && !row.verdict.signature.empty())
    html(R"( <p class="note"><code>{}</code> <code>{}</code></p>)", row.verdict.signature,
         model::short_name(row.verdict.where));
  for (const FindingRow& finding : row.also) {
    if (finding.is_problem()) html(" <p>Also: {} <code>{}</code></p>", also_text(row, finding), finding.signature);
  }
  for (const describe::Concern& concern : row.concerns) html(" <p>Concern: {}</p>", concern.text.plain());
  html("</td></tr>");
  if (!row.error) {
    html(R"(<tr class="opening"><td colspan="4"><details><summary>Chain, evidence and advice</summary>)");
    write_ticket_details(html, line_of(row));
    html("</details></td></tr>");
  }
  html("</tbody>\n");
}

void write_tickets(Markup& html, const Batch& batch, const LineOf& line_of) {
  html(R"(<section id="tickets"><h2>Tickets</h2><div class="card flush"><table class="tickets"><thead><tr>)");
  for (const auto* title : {"Status and confidence", "Ticket", "Cause and stage", "Summary"})
    html(R"(<th scope="col">{}</th>)", title);
  html("</tr></thead>\n");
  for (const TicketRow& row : batch.rows) write_ticket(html, row, line_of);
  html("</table></div></section>\n");
}

}  // namespace
}  // namespace html

void write_html(std::ostream& out, const Batch& batch, const LineOf& line_of, std::string_view tool_version) {
  const std::string headline = html::headline_of(batch);
  const auto write_content = [&](html::Markup& markup) {
    markup(R"(<h1 class="headline">{}</h1>)", headline);
    html::write_counts(markup, batch);
    html::write_problems(markup, batch);
    html::write_tickets(markup, batch, line_of);
  };
  html::write_document(
      out, {.title = headline,
            .tool_version = tool_version,
            .assets = {"page.css", "finding.css", "batch.css", "batch.html", "page.js", "address.js", "batch.js"},
            .write_content = write_content});
}

}  // namespace dumpdiag::report
