#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "dumpdiag/describe/thread_list.hpp"
#include "dumpdiag/report/text.hpp"

// The formats of docs/threads.md.
namespace dumpdiag::report {

struct ThreadsView {
  enum class Layout : std::uint8_t {
    Groups,     ///< equal stacks, counted
    List,       ///< a line for each thread
    Histories,  ///< each thread, dump by dump
    Locks,      ///< who holds each, and who waits
  };

  Layout layout = Layout::Groups;
  bool shows_idle = false;
  bool is_filtered = false;  ///< so idle threads are shown if they are all that is left
  bool whole_stacks = false;
};

void write_threads_text(std::ostream& out, const describe::ThreadList& listing, const ThreadsView& view,
                        const TextOptions& options);
/// The text in a code block, which keeps its columns in a ticket.
void write_threads_markdown(std::ostream& out, const describe::ThreadList& listing, const ThreadsView& view,
                            bool verbose);
void write_threads_json(std::ostream& out, const describe::ThreadList& listing, bool with_locks,
                        std::string_view tool_version);
/// A line for each stage and stack, outermost frame first, as flame-graph tools read it.
void write_threads_folded(std::ostream& out, const describe::ThreadList& listing);

}  // namespace dumpdiag::report
