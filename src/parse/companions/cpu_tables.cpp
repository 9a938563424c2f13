#include "parse/companions/cpu_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

constexpr double kDaySeconds = 24 * 60 * 60;
/// A script that takes both needs a few seconds for each.
constexpr double kMaxGapSeconds = 30;

/// The dumps and tables that have the same threads.
struct Process {
  std::string_view folder{};
  std::unordered_set<std::string_view> native_ids{};
  std::vector<model::Dump*> dumps{};
  std::vector<const CpuTable*> tables{};
};

std::string_view folder_of(std::string_view source) { return source.substr(0, source.find_last_of("/!") + 1); }

/// A process keeps its lowest thread id for life. Containers have the same ids, so the folder counts too.
std::vector<Process> group_dumps(std::vector<model::Dump>& dumps) {
  std::map<std::pair<std::string_view, std::uint64_t>, std::size_t> places;
  std::vector<Process> processes;
  for (model::Dump& dump : dumps) {
    std::uint64_t lowest = UINT64_MAX;
    for (const model::Thread& thread : dump.threads)
      lowest = std::min(lowest, to_integer(thread.native_id).value_or(lowest));
    const auto [place, is_new] = places.try_emplace({folder_of(dump.source), lowest}, processes.size());
    if (is_new) processes.push_back({.folder = folder_of(dump.source)});
    Process& process = processes[place->second];
    process.dumps.push_back(&dump);
    for (const model::Thread& thread : dump.threads) process.native_ids.insert(thread.native_id);
  }
  return processes;
}

/// A table may be cut to the busiest threads, or list the whole machine, so the smaller side sets the measure.
bool has_same_threads(const CpuTable& table, const Process& process) {
  const auto shared =
      table.rows.size() < process.native_ids.size()
          ? std::ranges::count_if(
                table.rows, [&](const auto& row) { return process.native_ids.contains(row.first); })
          : std::ranges::count_if(
                process.native_ids, [&](std::string_view id) { return table.rows.contains(std::string(id)); });
  return 2 * static_cast<std::size_t>(shared) >= std::min(table.rows.size(), process.native_ids.size()) && shared > 0;
}

void assign(const CpuTable& table, std::vector<Process>& processes) {
  const auto is_beside = [&](const Process& process) { return process.folder == folder_of(table.source); };
  const bool has_neighbour = std::ranges::any_of(processes, is_beside);
  std::vector<Process*> matches;
  for (Process& process : processes) {
    if (is_beside(process) == has_neighbour && has_same_threads(table, process)) matches.push_back(&process);
  }
  if (!has_neighbour && matches.size() > 1) return;
  for (Process* process : matches) process->tables.push_back(&table);
}

double seconds_apart(const CpuTable& table, const model::Dump& dump) {
  return std::abs(std::remainder(dump.time->seconds - *table.clock_s, kDaySeconds));
}

/// The dumps by moment, so that a dump which came twice is in one group.
std::vector<std::vector<model::Dump*>> group_by_moment(std::vector<model::Dump*> dumps, bool have_times) {
  if (have_times) std::ranges::sort(dumps, {}, [](const model::Dump* dump) { return dump->time->seconds; });
  std::vector<std::vector<model::Dump*>> moments;
  for (model::Dump* dump : dumps) {
    if (moments.empty() || !have_times || moments.back().front()->time->seconds != dump->time->seconds)
      moments.emplace_back();
    moments.back().push_back(dump);
  }
  return moments;
}

/// For each moment, the nearest table by the clock. None serves twice, since equal figures would look like a stall.
std::vector<const CpuTable*> pair_by_clock(const std::vector<std::vector<model::Dump*>>& moments,
                                           const std::vector<const CpuTable*>& tables) {
  std::vector<const CpuTable*> pairs(moments.size());
  for (const CpuTable* table : tables) {
    const auto gap = [&](const auto& moment) { return seconds_apart(*table, *moment.front()); };
    const auto nearest = std::ranges::min_element(moments, {}, gap);
    const CpuTable*& best = pairs[nearest - moments.begin()];
    if (gap(*nearest) <= (best == nullptr ? kMaxGapSeconds : seconds_apart(*best, *nearest->front()))) best = table;
  }
  return pairs;
}

void copy_figures(const CpuTable& table, model::Dump& dump) {
  for (model::Thread& thread : dump.threads) {
    const auto row = table.rows.find(thread.native_id);
    if (row == table.rows.end()) continue;
    if (!thread.cpu_ms) thread.cpu_ms = row->second.cpu_ms;
    thread.cpu_percent = row->second.cpu_percent;
  }
}

/// False if there is no telling which table goes with which dump.
bool join(Process& process) {
  std::vector<const CpuTable*>& tables = process.tables;
  const bool have_times =
      std::ranges::all_of(process.dumps, [](const model::Dump* dump) { return dump->time.has_value(); });
  const bool have_clocks =
      std::ranges::all_of(tables, [](const CpuTable* table) { return table->clock_s.has_value(); });
  const auto moments = group_by_moment(process.dumps, have_times);
  if (have_clocks) {
    const double first = *tables.front()->clock_s;
    std::ranges::sort(tables, {}, [&](const CpuTable* table) {
      return std::pair(std::remainder(*table->clock_s - first, kDaySeconds), table);
    });
  }

  std::vector<const CpuTable*> pairs;
  if (tables.size() != moments.size() && have_times && have_clocks) pairs = pair_by_clock(moments, tables);
  if (std::ranges::count(pairs, nullptr) == std::ssize(pairs)) {
    // In order, which needs no common time zone. Of several screens for each dump, the last is the most exact.
    if (tables.size() % moments.size() != 0) return false;
    const std::size_t step = tables.size() / moments.size();
    pairs.clear();
    for (std::size_t next = step; next <= tables.size(); next += step) pairs.push_back(tables[next - 1]);
  }
  for (std::size_t index = 0; index < moments.size(); ++index) {
    if (pairs[index] == nullptr) continue;
    for (model::Dump* dump : moments[index]) copy_figures(*pairs[index], *dump);
  }
  return true;
}

}  // namespace

void join_cpu_tables(const std::vector<CpuTable>& tables, model::Recording& recording) {
  if (tables.empty()) return;
  std::vector<Process> processes = group_dumps(recording.dumps);
  for (const CpuTable& table : tables) assign(table, processes);
  std::unordered_set<const CpuTable*> used;
  for (Process& process : processes) {
    if (!process.tables.empty() && join(process)) used.insert(process.tables.begin(), process.tables.end());
  }
  const auto unused = std::ranges::find_if(tables, [&](const CpuTable& table) { return !used.contains(&table); });
  if (unused == tables.end()) return;
  recording.warnings.push_back(
      {"cpu-unmatched",
       fmt::format(
           "{}: its CPU figures were not used, as they match no dump by thread ids and time. Run `top -H -b -n 1 "
           "-p PID` once with each dump, in the same container",
           unused->source),
       unused->source});
}

}  // namespace dumpdiag::parse
