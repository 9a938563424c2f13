#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/describe/thread_list.hpp"
#include "report/digest.hpp"

namespace dumpdiag::report::html {

class Markup;

/// One process of a report, and where its findings lead among its threads. A route is "g3" for a group, "g3-t17" for
/// a thread in it, or "s2" for a stage, all counted from 1; explorer.js follows them.
class Subject {
 public:
  Subject(std::size_t number, const describe::ProcessReport& report, const describe::ProcessThreads& listing);

  /// "p1", which starts the ids of its elements.
  const std::string& id() const { return id_; }
  const describe::ProcessReport& report() const { return *report_; }
  const describe::ProcessThreads& listing() const { return *listing_; }
  const Places& places() const { return places_; }

  // Each is empty if there is nothing to lead to.
  std::string route_to(const describe::Place& place) const;
  std::string route_to(const describe::ChainNode& node) const;
  std::string route_to_stage(std::string_view name) const;

 private:
  struct Entry {
    std::string_view source;
    std::uint64_t line;
    std::uint32_t group;
    std::uint32_t thread;

    auto operator<=>(const Entry&) const = default;
  };

  std::string id_;
  const describe::ProcessReport* report_;
  const describe::ProcessThreads* listing_;
  Places places_;
  std::vector<Entry> entries_;  ///< sorted
  std::map<std::string_view, std::size_t> stages_;
};

/// A link along `route`, or just the text if that is empty. With scripts off it leads to the note that says so.
void write_link(Markup& html, const Subject& subject, std::string_view route, std::string_view text);
void write_place(Markup& html, const Subject& subject, const describe::Place& place);

// The parts of a process's article, each in a file of its name.

/// With `is_verdict`, its headline is the process's own.
void write_finding(Markup& html, const Subject& subject, const describe::Finding& finding, bool is_verdict);
void write_chain(Markup& html, const Subject& subject, const describe::Finding& finding);
void write_known(Markup& html, const std::optional<describe::Known>& known);
/// Only if some thread waits for one.
void write_locks(Markup& html, const Subject& subject);
void write_stages(Markup& html, const Subject& subject);
/// What thread-index.js reads.
void write_thread_data(Markup& html, const Subject& subject);

}  // namespace dumpdiag::report::html
