#include <algorithm>

#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {

void write_locks(Markup& html, const Subject& subject) {
  // `threads --locks` has the rest.
  constexpr std::size_t kMostLocks = 20;
  constexpr std::size_t kWaitersNamed = 3;
  const describe::ProcessThreads& listing = subject.listing();
  std::vector<LockRow> rows = lock_rows(listing);
  std::erase_if(rows, [](const LockRow& row) { return row.worst->waiters.empty(); });
  if (rows.empty()) return;
  html(R"(<section id="{}-locks"><h2>Contended locks</h2><div class="card flush">)", subject.id());
  html(
      R"(<div class="scroll" tabindex="0" role="group" aria-label="Contended locks"><table class="dumps"><thead><tr>)");
  for (const auto* title : {"Lock", "Class", "Worst in", "Holder", "What the holder does", "Waiters"})
    html(R"(<th scope="col">{}</th>)", title);
  html("</tr></thead><tbody>\n");
  for (const LockRow& row : std::span(rows).first(std::min(rows.size(), kMostLocks))) {
    const describe::ListedLock& lock = *row.worst;
    html(R"(<tr><th scope="row">)");
    if (lock.id.empty()) {
      html("not named");
    } else {
      write_link(html, subject, fmt::format("threads?q={}&dump=all", lock.id), lock.id);
    }
    html(R"(</th><td class="file">{}</td><td>dump {}</td><td class="file">)", lock.type,
         listing.dumps[lock.dump].number);
    if (lock.holder) {
      write_link(html, subject, fmt::format("g{}-t{}", lock.holders_group + 1, lock.holder->thread + 1),
                 listing.threads[lock.holder->thread].name);
      html(R"({}</td><td class="file">{})", lock.holder->proven ? "" : " (inferred)",
           listing.groups[lock.holders_group].detail);
    } else {
      html("not in the dump</td><td>");
    }
    html(R"(</td><td class="file">{}: {}</td></tr>)", lock.waiters.size(),
         names_text(listing, lock.waiters, kWaitersNamed));
  }
  html("</tbody></table></div>");
  if (rows.size() > kMostLocks)
    html(R"(<p class="empty"><code>dumpdiag threads --locks</code> has {}.</p>)",
         counted(rows.size() - kMostLocks, "more lock"));
  html("</div></section>\n");
}

}  // namespace dumpdiag::report::html
