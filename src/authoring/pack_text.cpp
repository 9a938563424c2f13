#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/authoring/output.hpp"
#include "dumpdiag/rules/example.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::authoring {
namespace {

using report::Page;
using report::Style;

template <typename Items, typename Name>
std::string joined(const Items& items, Name name) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(name(item));
  return text;
}

std::string joined(const rules::FramePatterns& patterns) { return joined(patterns, std::identity{}); }

std::string ids_of(const std::vector<const rules::Stage*>& stages) {
  return joined(stages, [](const rules::Stage* stage) { return stage->id; });
}

/// Writes a pack section by section, with each item's details indented below it.
class PackPage {
 public:
  PackPage(std::ostream& out, const report::TextOptions& options) : page_(out, options) {}

  void write(const rules::Pack& pack, bool with_frames) {
    page_.add(pack.name, Style::Bold).add(pack.title.empty() ? "" : "  ").wrap(pack.title).end();
    detail("from", pack.is_built_in ? "built in" : pack.file);
    detail("applies", pack.applies.empty() ? "always" : "to a process with " + joined(pack.applies));
    const auto plain = [&](const std::string& text) { page_.add("  ").wrap(text).end(); };
    section("Sources", pack.sources, plain);
    section("Not checked against the real product", pack.unverified, plain);
    section("Values, for --set", pack.values, [&](const rules::Value& value) {
      item(fmt::format("{}.{}={}", pack.name, value.name, value.number), "");
      detail("about", value.about);
    });
    section("Stages", pack.stages, [&](const rules::Stage& each) { stage(each); });
    section("Queues", pack.queues, [&](const rules::Queue& queue) {
      item(queue.id, queue.name);
      detail("drained by", ids_of(queue.drained_by));
    });
    std::size_t number = 0;
    if (with_frames) section("Frame rules", pack.frames, [&](const auto& rule) { frame_rule(rule, number++); });
    section("Words", pack.words, [&](const rules::WordRule& rule) { word_rule(rule); });
    section("Harmless", pack.harmless, [&](const rules::Harmless& harmless) {
      plain(harmless.reason);
      detail("threads", harmless.threads.source());
      detail("frames", joined(harmless.frames));
    });
    section("Deadlines", pack.deadlines, [&](const rules::Deadline& deadline) {
      item(deadline.seconds->name, fmt::format("{} s", deadline.seconds->number));
      detail("frames", joined(deadline.frames));
    });
    section("Diagnoses", pack.diagnoses, [&](const rules::Diagnosis& each) { diagnosis(each); });
    section("Examples", rules::examples_of(pack), [&](const rules::Example& example) { plain(example.title); });
    if (with_frames || pack.frames.empty()) return;
    page_.end();
    page_
        .wrap(fmt::format("Frame rules: {}. --verbose shows them, and --source the whole file.", pack.frames.size()),
              Style::Dim)
        .end();
  }

 private:
  template <typename Items, typename Write>
  void section(std::string_view heading, const Items& items, Write write_item) {
    if (items.empty()) return;
    page_.end();
    page_.add(heading, Style::Bold).end();
    for (const auto& each : items) write_item(each);
  }

  void item(std::string_view id, std::string_view text) {
    page_.add("  ").add(id, Style::Bold).add(text.empty() ? "" : "  ").wrap(text).end();
  }

  void detail(std::string_view name, std::string_view text) {
    if (!text.empty()) page_.add(fmt::format("    {:<12}", name), Style::Dim).wrap(text).end();
  }

  void stage(const rules::Stage& stage) {
    item(stage.id, stage.name);
    detail("threads", stage.threads.source());
    detail("frames", joined(stage.frames));
    detail("role", model::word(stage.role));
  }

  void frame_rule(const rules::FrameRule& rule, std::size_t number) {
    item(fmt::format("frames[{}]", number), rules::describe(rule.meaning));
    detail("match", joined(rule.match));
    detail("caller", joined(rule.caller));
    detail("under", joined(rule.under));
    detail("direct", rule.direct ? "only runtime frames are further in" : "");
  }

  void word_rule(const rules::WordRule& rule) {
    item(rules::describe({.hints = rule.hints}), "");
    detail("match", joined(rule.match));
    detail("then", joined(rule.then));
  }

  void diagnosis(const rules::Diagnosis& diagnosis) {
    const auto word = [](auto value) { return model::word(value); };
    item(diagnosis.id, "");
    detail("cause", joined(diagnosis.causes, word));
    detail("symptom", joined(diagnosis.symptoms, word));
    detail("stage", ids_of(diagnosis.stages));
    detail("through", ids_of(diagnosis.through));
    detail("frames", joined(diagnosis.frames));
    detail("victims in", joined(diagnosis.waiting_frames));
    detail("waits for", joined(diagnosis.waits_for, word));
    if (diagnosis.alone) detail("alone", fmt::format("{}", *diagnosis.alone));
    if (diagnosis.stuck) detail("stuck", fmt::format("{}", *diagnosis.stuck));
    if (diagnosis.still) detail("still", fmt::format("{}", *diagnosis.still));
    if (diagnosis.min_java > 0) detail("from Java", fmt::format("{}", diagnosis.min_java));
    if (diagnosis.min_seconds != nullptr) detail("lasting", diagnosis.min_seconds->name);
    detail("headline", diagnosis.headline);
    detail("summary", diagnosis.summary);
    for (const auto& advice : diagnosis.advice) detail("advice", advice);
    for (const auto& avoid : diagnosis.avoid) detail("avoid", avoid);
    detail("owner", diagnosis.owner);
    detail("restart", diagnosis.restart);
  }

  Page page_;
};

}  // namespace

void write_text(std::ostream& out, const rules::RuleBook& book, const report::TextOptions& options) {
  Page page(out, options);
  std::size_t width = 0;
  for (const auto& pack : book.packs()) width = std::max(width, pack.name.size() + 2);
  for (const auto& pack : book.packs()) {
    const std::string text = pack.is_built_in ? pack.title : fmt::format("{} ({})", pack.title, pack.file);
    page.add(report::fitted(pack.name, width), Style::Bold).wrap(text.substr(text.starts_with(' ') ? 1 : 0)).end();
  }
}

void write_text(std::ostream& out, const rules::Pack& pack, const report::TextOptions& options) {
  PackPage(out, options).write(pack, options.verbose);
}

}  // namespace dumpdiag::authoring
