#include <cmath>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/state_words.hpp"
#include "dumpdiag/report/text.hpp"
#include "report/html/markup.hpp"
#include "report/html/series.hpp"
#include "report/html/subject.hpp"
#include "report/json/values.hpp"
#include "report/lock_lines.hpp"
#include "report/thread_list_text.hpp"

// The typedefs in thread-index.js describe this data. It is no public format. Text is made printable here, so that the
// scripts show a name just as the rest of the page does.
namespace dumpdiag::report::html {
namespace {

using model::word;

Json rounded(const std::optional<double>& value) { return value ? Json(std::round(*value * 100) / 100) : Json(); }

Json frame_json(const describe::ListedFrame& frame) {
  return {{"text", printable(frame_text(frame))},
          {"name", printable(frame.source.function)},
          {"short", printable(model::short_name(frame.source.function))},
          {"origin", word(frame.origin)}};
}

/// An array, since there is one for each thread in each dump.
Json appearance_json(const describe::Appearance& seen) {
  Json fields = Json::array({seen.dump, seen.group, seen.line, word(seen.state), word(seen.part), seen.lock_lines,
                             rounded(seen.cpu_used_ms), rounded(seen.cpu_percent),
                             seen.waits_on ? Json(seen.waits_on->thread) : Json(),
                             seen.waits_on ? Json(seen.waits_on->proven) : Json(), or_null(printable(seen.name))});
  while (fields.back().is_null()) fields.erase(fields.size() - 1);
  return fields;
}

Json thread_json(const describe::FollowedThread& thread) {
  Json fields{{"name", printable(thread.name)},          {"id", printable(thread.id)},
              {"nativeId", printable(thread.native_id)}, {"stage", thread.stage},
              {"cpu", rounded(thread.cpu_used_ms)},      {"seen", list(thread.appearances, appearance_json)}};
  if (thread.address != 0) fields["address"] = fmt::format("{:#x}", thread.address);
  return fields;
}

Json stack_lock_json(const describe::LockLine& line) {
  const bool is_object = !line.type.empty() && line.use != describe::LockAction::ClassInit;
  return Json::array({or_null(line.frame), lock_verb(line), printable(line.id),
                      printable(is_object ? fmt::format("(a {})", line.type) : line.type)});
}

Json range_json(const DumpRange& range) { return {{"start", range.start}, {"end", range.end}}; }

template <typename Items, typename Convert>
void write_array(Markup& html, std::string_view name, const Items& items, Convert convert) {
  html.json(fmt::format(",\n\"{}\":[", name));
  const char* separator = "";
  for (const auto& item : items) html.json(std::exchange(separator, ",\n") + serialised(convert(item)));
  html.json("]");
}

}  // namespace

void write_thread_data(Markup& html, const Subject& subject) {
  const describe::ProcessThreads& listing = subject.listing();
  html(R"(<script type="application/json">)");
  html.json(fmt::format(R"({{"noun":"{}","firstDump":{},"seconds":{})", listing.noun, listing.dumps.front().number,
                        serialised(listing.seconds)));
  const Bands bands = bands_of(subject.report());
  html.json(fmt::format(R"(,"openingBand":{},"incident":{})", bands.opening,
                        serialised(bands.incident ? range_json(*bands.incident) : Json())));
  write_array(html, "bands", bands.all, range_json);
  write_array(html, "files", listing.dumps,
              [&](const describe::DumpReport& dump) { return printable(subject.places().file(dump.place)); });
  write_array(html, "stages", listing.stages, [](const std::string& stage) { return printable(stage); });
  write_array(html, "frames", listing.frames, frame_json);
  write_array(html, "groups", listing.groups, [&](const describe::StackGroup& group) -> Json {
    return {{"activity", word(group.activity)},
            {"detail", printable(group.detail)},
            {"stack", group.stack},
            {"telling", telling_frames(listing, group)}};
  });
  write_array(html, "locks", listing.lock_lines, stack_lock_json);
  write_array(html, "threads", listing.threads, thread_json);
  html.json("}");
  html("</script>\n");
}

}  // namespace dumpdiag::report::html
