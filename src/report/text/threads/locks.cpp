#include <fmt/format.h>

#include <algorithm>

#include "report/text/threads/sheet.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report {
namespace {

constexpr std::size_t kWaitersWidth = 7;

void write_lock(const Sheet& sheet, const LockRow& row, std::size_t id_width) {
  const describe::ProcessThreads& process = sheet.process;
  const describe::ListedLock& lock = *row.worst;
  const auto line = [&](std::string_view title) -> Page& {
    return sheet.page.add(fmt::format("{:{}}  {:9}", "", kWaitersWidth, title), Style::Dim);
  };
  sheet.page.add(fmt::format("{:>{}}  {}  ", lock.waiters.size(), kWaitersWidth,
                             fitted(lock.id.empty() ? "-" : lock.id, id_width)),
                 Style::Bold);
  sheet.page.wrap(lock.type.empty() ? "-" : lock.type).end();
  if (process.dumps.size() > 1) {
    line("Dump")
        .wrap(fmt::format("{}; it has waiters in {} of {}", lock.dump + 1, row.contended,
                          counted(process.dumps.size(), "dump")))
        .end();
  }
  if (lock.holder) {
    line("Holder").wrap(process.threads[lock.holder->thread].name + (lock.holder->proven ? "" : " (inferred)")).end();
    line("Doing")
        .wrap(fmt::format("{} (group #{})", process.groups[lock.holders_group].detail, lock.holders_group + 1))
        .end();
  } else {
    line("Holder").wrap("not shown by the dump").end();
  }
  if (!lock.waiters.empty()) line("Waiters").wrap(names_of(sheet, lock.waiters)).end();
  sheet.page.end();
}

}  // namespace

void write_locks(const Sheet& sheet, bool shows_uncontended) {
  std::vector<LockRow> rows = lock_rows(sheet.process);
  const std::size_t hidden =
      std::erase_if(rows, [&](const LockRow& row) { return row.contended == 0 && !shows_uncontended; });
  std::size_t id_width = std::string_view("Lock").size();
  for (const LockRow& row : rows) id_width = std::max(id_width, width_of(printable(row.worst->id)));
  sheet.page.end();
  if (rows.empty()) {
    sheet.page.wrap("No thread waits for a lock.").end();
  } else {
    sheet.page.add(fmt::format("Waiters  {:{}}  Class", "Lock", id_width), Style::Bold).end();
  }
  for (const LockRow& row : rows) write_lock(sheet, row, id_width);
  if (hidden > 0)
    sheet.page.wrap(fmt::format("Held with no waiter: {}, which --idle shows.", counted(hidden, "lock")), Style::Dim)
        .end();
}

}  // namespace dumpdiag::report
