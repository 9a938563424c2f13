#include "dumpdiag/report/html.hpp"
#include "report/html/document.hpp"
#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/html/warnings.hpp"

namespace dumpdiag::report {
namespace html {
namespace {

void open_section(Markup& html, const Subject& subject, std::string_view name, std::string_view title) {
  html(R"(<section id="{}-{}"><h2>{}</h2>)", subject.id(), name, title);
}

void write_navigation(Markup& html, const Subject& subject) {
  html(R"(<nav class="sections" aria-label="Sections about {}">)", subject.report().label);
  html(R"(<a href="#{}">Verdict</a>)", subject.id());
  if (subject.report().findings.size() > 1) html(R"(<a href="#{}-findings">Other findings</a>)", subject.id());
  html(R"(<a href="#{0}-stages">Stages</a><a href="#{0}-timeline" hidden>Timeline</a>)"
       R"(<a href="#{0}-flame" hidden>Flame graph</a><a href="#{0}-groups" hidden>Stack groups</a>)"
       R"(<a href="#{0}-dumps">Dumps</a></nav>)",
       subject.id());
}

void write_other_findings(Markup& html, const Subject& subject) {
  const auto& findings = subject.report().findings;
  if (findings.size() < 2) return;
  open_section(html, subject, "findings", "Other findings");
  for (auto finding = findings.begin() + 1; finding != findings.end(); ++finding)
    write_finding(html, subject, *finding, false);
  html("</section>\n");
}

void write_dumps(Markup& html, const Subject& subject) {
  const describe::ProcessReport& process = subject.report();
  open_section(html, subject, "dumps", "Dumps");
  html(R"(<div class="card flush"><div class="scroll" tabindex="0" role="group" aria-label="Dumps">)");
  html(R"(<table class="dumps"><thead><tr>)");
  for (const auto* title : {"Dump", "File", "Time", "Format", "Threads", "Whole"})
    html(R"(<th scope="col">{}</th>)", title);
  html("</tr></thead><tbody>\n");
  for (const describe::DumpReport& dump : process.dumps) {
    const std::string_view whole = dump.complete == false ? "cut short" : "yes";
    html(R"(<tr><th scope="row">{}</th><td class="file">{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>)",
         dump.number, subject.places().text(dump.place), dump.time.empty() ? "not given" : dump.time, dump.format,
         dump.thread_count, dump.complete ? whole : "cannot tell");
  }
  html("</tbody></table></div></div></section>\n");
}

void write_process_name(Markup& html, const describe::ProcessReport& process) {
  html(R"(<p class="process-name">Process <strong>{}</strong>)", process.label);
  if (process.pid && process.label.find(std::to_string(*process.pid)) == std::string::npos)
    html(", pid {}", *process.pid);
  if (!process.runtime.empty()) html(R"( <span class="note">{}</span>)", process.runtime);
  html("</p>\n");
}

void write_process(Markup& html, const Subject& subject, InputWarnings& warnings) {
  html(R"(<article id="{}" class="process">)", subject.id());
  write_navigation(html, subject);
  write_process_name(html, subject.report());
  html(R"(<div class="verdict">)");
  warnings.write_beside(html, subject.report());
  write_finding(html, subject, subject.report().verdict, true);
  html("</div>\n");
  write_other_findings(html, subject);

  open_section(html, subject, "stages", "Stages");
  html(R"(<div class="card flush">)");
  write_stages(html, subject);
  html("</div></section>\n");
  write_locks(html, subject);

  html(R"(<div id="{}-threads" class="threads"><noscript><section><h2>Threads</h2><p class="card">The timeline, the )"
       "flame graph and the stack groups need scripts, which are off here. Open this file in a browser that runs "
       "them, or use <code>dumpdiag threads</code> on the dumps.</p></section></noscript></div>\n",
       subject.id());
  write_dumps(html, subject);
  write_thread_data(html, subject);
  html("</article>\n");
}

void write_process_list(Markup& html, const std::vector<const describe::ProcessReport*>& order) {
  html(R"(<nav class="processes" aria-label="Processes">)");
  for (std::size_t i = 0; i < order.size(); ++i) {
    const describe::ProcessReport& process = *order[i];
    html(R"(<a href="#p{0}"><span class="status {1}">{1}</span> {2}</a>)", i + 1, model::word(process.verdict.status),
         process.label);
  }
  html("</nav>\n");
}

}  // namespace
}  // namespace html

void write_html(std::ostream& out, const describe::Report& report, const describe::ThreadList& listing,
                std::string_view tool_version) {
  const auto write_content = [&](html::Markup& markup) {
    const auto order = by_seriousness(report);
    if (order.size() > 1) html::write_process_list(markup, order);
    html::InputWarnings warnings(report);
    for (std::size_t i = 0; i < order.size(); ++i)
      html::write_process(markup, {i + 1, *order[i], listing.processes.at(order[i] - report.processes.data())},
                          warnings);
    warnings.write_rest(markup);
  };
  html::write_document(
      out, {.title = fmt::format("{} ({})", report.verdict.headline.plain(), model::word(report.verdict.status)),
            .tool_version = tool_version,
            .assets = {"page.css", "finding.css", "series.css", "threads.css", "threads.html", "page.js", "address.js",
                       "search.js", "thread-index.js", "series.js", "locks.js", "timeline.js", "flame.js", "groups.js",
                       "filters.js", "explorer.js", "analysis.js"},
            .write_content = write_content});
}

}  // namespace dumpdiag::report
