#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/rules/name_marker.hpp"
#include "dumpdiag/rules/pack.hpp"
#include "rules/loading/pack_node.hpp"
#include "rules/loading/read_examples.hpp"

namespace dumpdiag::rules {
namespace {

using model::Cause;

/// What the engine offers to a diagnosis's templates, besides captures and the pack's values.
constexpr auto kFindingVariables = model::words("who", "is", "thread", "doing", "call", "where", "work", "stage",
                                                "seen", "behind", "victims", "seconds");
/// The same for a stage's name and label.
constexpr auto kStageVariables = model::words("pool");

/// Fills a `Pack` from its JSON, section by section, so that each can refer to those before it.
class PackReader {
 public:
  explicit PackReader(bool checks) : checks_(checks) {}

  Pack read(const PackDocument& document) && {
    const PackNode root(document);
    check_format(root.required("format"));
    pack_.file = document.file;
    problems_.attempt([&] {
      root.allow_only({"$schema", "format", "name", "title", "sources", "unverified", "applies", "serves", "fallback",
                       "values", "stages", "queues", "frames", "words", "harmless", "deadlines", "diagnoses", "redact",
                       "examples"});
    });
    problems_.attempt([&] { read_heading(root); });
    for (const auto& name : root["values"].keys()) {
      Value& kept = pack_.values.emplace_back(Value{.name = name});
      problems_.attempt([&] { kept = value(name, root["values"][name]); });
    }
    read_list(root["stages"], pack_.stages, &PackReader::stage);
    read_list(root["queues"], pack_.queues, &PackReader::queue);
    read_list(root["frames"], pack_.frames, &PackReader::frame_rule);
    read_list(root["words"], pack_.words, &PackReader::word_rule);
    read_list(root["harmless"], pack_.harmless, &PackReader::harmless);
    read_list(root["deadlines"], pack_.deadlines, &PackReader::deadline);
    read_list(root["diagnoses"], pack_.diagnoses, &PackReader::diagnosis);
    read_list(root["redact"], pack_.redact, &PackReader::private_pattern);
    read_examples(root["examples"], pack_, problems_);
    problems_.throw_any();
    return std::move(pack_);
  }

 private:
  void read_heading(const PackNode& root) {
    pack_.name = identifier(root.required("name"));
    pack_.title = root["title"].text();
    pack_.sources = root["sources"].texts();
    pack_.unverified = root["unverified"].texts();
    pack_.applies = patterns(root["applies"]);
    pack_.serves = root["serves"].texts();
    if (!pack_.serves.empty() && pack_.applies.empty())
      root["serves"].fail(R"(needs "applies", which tells the server)");
    pack_.fallback = root["fallback"].flag();
  }

  template <typename Item, typename Read>
  void read_list(const PackNode& list, std::vector<Item>& items, Read read_item) {
    for (const auto& node : list.items()) {
      if (problems_.attempt([&] { items.push_back((this->*read_item)(node)); })) continue;
      // An item with a mistake keeps its id, so that what refers to it is not reported too.
      if constexpr (requires { &Item::id; }) Problems().attempt([&] { items.push_back({.id = node["id"].text()}); });
    }
  }

  static void check_format(const PackNode& node) {
    if (node.number() == kPackFormat) return;
    node.fail(fmt::format("this dumpdiag reads pack format {}, not {}{}", kPackFormat, node.number(),
                          node.number() > kPackFormat ? "; use a newer dumpdiag" : ""));
  }

  static std::string identifier(const PackNode& node) {
    auto text = node.text();
    if (text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
      node.fail("use only lower-case letters, digits, - and _");
    }
    return text;
  }

  template <typename Item>
  static std::string new_id(const PackNode& node, const std::vector<Item>& earlier) {
    auto id = identifier(node.required("id"));
    if (std::ranges::count(earlier, id, &Item::id) > 0) node["id"].fail(fmt::format("\"{}\" is already used", id));
    return id;
  }

  std::vector<const Stage*> stage_references(const PackNode& node) const {
    std::vector<const Stage*> found;
    for (const auto& item : node.items()) found.push_back(reference(item, "stage", pack_.stages, &Stage::id));
    return found;
  }

  template <typename Enum>
  static std::vector<Enum> words(const PackNode& node) {
    std::vector<Enum> found;
    for (const auto& item : node.items()) found.push_back(item.word<Enum>());
    return found;
  }

  FramePatterns patterns(const PackNode& node) const {
    if (!checks_) return node.texts();
    FramePatterns found;
    for (const auto& item : node.items()) {
      found.push_back(item.text());
      if (found.back().find_first_of("\\^|") != std::string::npos) {
        item.fail("a frame pattern is not a regular expression: write the function's name, with * for any text");
      }
    }
    if (node.present() && found.empty()) node.fail("must not be empty");
    return found;
  }

  NamePattern name_pattern(const PackNode& node) const {
    if (!node.present()) return {};
    NamePattern pattern(node.text());
    if (checks_ && !pattern.error().empty()) node.fail("bad regular expression: " + pattern.error());
    return pattern;
  }

  NamePattern private_pattern(const PackNode& node) const {
    NamePattern pattern = name_pattern(node);
    if (!checks_) return pattern;
    const auto names = pattern.capture_names();
    if (names.empty()) node.fail("needs a named group around the private text, such as (?P<tenant>...)");
    for (const auto& name : names) {
      if (std::ranges::count(kMarkingGroups, name) == 0) node.fail_unknown("group", name, kMarkingGroups);
    }
    return pattern;
  }

  std::string text_template(const PackNode& node, std::span<const std::string_view> given,
                            std::span<const Stage> capturing) const {
    auto text = node.text();
    if (!checks_) return text;
    std::vector<std::string> names(given.begin(), given.end());
    for (const auto& stage : capturing) std::ranges::move(stage.threads.capture_names(), std::back_inserter(names));
    for (const auto& value : pack_.values) names.push_back(value.name);
    const std::vector<std::string_view> known(names.begin(), names.end());
    for (const auto name : variables_in(text)) {
      if (std::ranges::count(known, name) == 0) node.fail_unknown("variable", name, known);
    }
    return text;
  }

  static Value value(const std::string& name, const PackNode& node) {
    node.allow_only({"default", "about"});
    return {.name = name, .number = node.required("default").number(), .about = node["about"].text()};
  }

  Stage stage(const PackNode& node) const {
    node.allow_only({"id", "name", "label", "threads", "frames", "role", "dedicated", "takes_over"});
    Stage stage{.id = new_id(node, pack_.stages),
                .threads = name_pattern(node["threads"]),
                .frames = patterns(node["frames"]),
                .role = node["role"].word<Role>(),
                .dedicated = node["dedicated"].flag(),
                .takes_over = node["takes_over"].flag()};
    stage.name = text_template(node.required("name"), kStageVariables, {&stage, 1});
    stage.label = text_template(node["label"], kStageVariables, {&stage, 1});
    if (stage.threads.empty() && stage.frames.empty()) node.fail(R"(a stage needs "threads" or "frames")");
    if (stage.dedicated && stage.frames.empty()) node.fail(R"(a dedicated stage needs the "frames" of its loop)");
    return stage;
  }

  Queue queue(const PackNode& node) const {
    node.allow_only({"id", "name", "drained_by", "undrained_means"});
    Queue queue{.id = new_id(node, pack_.queues),
                .name = node.required("name").text(),
                .drained_by = stage_references(node["drained_by"])};
    if (node["undrained_means"].present()) queue.undrained_means = outside_cause(node["undrained_means"]);
    return queue;
  }

  static Cause outside_cause(const PackNode& node) {
    constexpr auto kOutside = model::words("database", "network", "dns", "disk", "process");
    if (std::ranges::count(kOutside, node.text()) == 0) node.fail_unknown("value", node.text(), kOutside);
    return node.word<Cause>();
  }

  const std::string* kept_text(const PackNode& node) {
    return node.present() ? &pack_.texts.emplace_back(node.text()) : nullptr;
  }

  FrameRule frame_rule(const PackNode& node) {
    node.allow_only({"match", "caller", "under", "direct", "code", "does", "waits_for", "queue", "talks_to", "label",
                     "resource", "context", "hint"});
    FrameRule rule{.match = patterns(node.required("match")),
                   .caller = patterns(node["caller"]),
                   .under = patterns(node["under"]),
                   .direct = node["direct"].flag(),
                   .meaning = {.code = node["code"].word<Code>(),
                               .does = node["does"].word<Primitive>(),
                               .waits_for = node["waits_for"].word<Awaited>(),
                               .label = kept_text(node["label"]),
                               .resource = kept_text(node["resource"]),
                               .queue = reference(node["queue"], "queue", pack_.queues, &Queue::id)}};
    Meaning& meaning = rule.meaning;
    if (node["talks_to"].present()) meaning.talks_to = outside_cause(node["talks_to"]);
    for (const auto context : words<Context>(node["context"])) meaning.contexts.add(context);
    for (const auto hint : words<Hint>(node["hint"])) meaning.hints.add(hint);
    if (meaning.queue != nullptr && meaning.waits_for != Awaited::Space) {
      node["queue"].fail(R"(goes with "waits_for": "space")");
    }
    constexpr auto kMeanings =
        model::words("code", "does", "waits_for", "talks_to", "label", "resource", "context", "hint");
    if (std::ranges::none_of(kMeanings, [&](std::string_view key) { return node[key].present(); })) {
      node.fail("this rule says nothing about its frames");
    }
    return rule;
  }

  std::vector<std::string> plain_words(const PackNode& node) const {
    if (!checks_) return node.texts();
    for (const auto& item : node.items()) {
      if (item.text().find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos)
        item.fail("must be one word in lower-case letters");
    }
    if (node.present() && node.items().empty()) node.fail("must not be empty");
    return node.texts();
  }

  WordRule word_rule(const PackNode& node) const {
    node.allow_only({"match", "then", "in", "hint"});
    WordRule rule{.match = plain_words(node.required("match")), .then = plain_words(node["then"])};
    for (const auto place : words<WordPlace>(node["in"])) rule.places.add(place);
    if (rule.places.empty()) rule.places.add(WordPlace::Method);
    for (const auto hint : words<Hint>(node.required("hint"))) rule.hints.add(hint);
    return rule;
  }

  Harmless harmless(const PackNode& node) const {
    node.allow_only({"threads", "frames", "idle", "reason"});
    Harmless harmless{.threads = name_pattern(node["threads"]),
                      .frames = patterns(node["frames"]),
                      .idle = node["idle"].flag(),
                      .reason = node.required("reason").text()};
    if (harmless.threads.empty() && harmless.frames.empty()) node.fail(R"(needs "threads" or "frames")");
    return harmless;
  }

  Deadline deadline(const PackNode& node) const {
    node.allow_only({"frames", "seconds"});
    return {.frames = patterns(node.required("frames")),
            .seconds = reference(node.required("seconds"), "value", pack_.values, &Value::name)};
  }

  Diagnosis diagnosis(const PackNode& node) const {
    node.allow_only({"id", "when", "headline", "summary", "owner", "advice", "restart", "avoid"});
    const PackNode when = node.required("when");
    when.allow_only({"stage", "through", "cause", "symptom", "frames", "waiting_frames", "min_seconds", "waits_for",
                     "alone", "stuck", "still", "min_java"});
    const auto sentence = [&](const PackNode& text) { return text_template(text, kFindingVariables, pack_.stages); };
    Diagnosis diagnosis{.id = new_id(node, pack_.diagnoses),
                        .stages = stage_references(when["stage"]),
                        .through = stage_references(when["through"]),
                        .causes = words<Cause>(when["cause"]),
                        .symptoms = words<model::Symptom>(when["symptom"]),
                        .frames = patterns(when["frames"]),
                        .waiting_frames = patterns(when["waiting_frames"]),
                        .min_seconds = reference(when["min_seconds"], "value", pack_.values, &Value::name),
                        .waits_for = words<Awaited>(when["waits_for"]),
                        .headline = sentence(node["headline"]),
                        .summary = sentence(node["summary"]),
                        .owner = sentence(node["owner"]),
                        .restart = sentence(node["restart"])};
    if (when["alone"].present()) diagnosis.alone = when["alone"].flag();
    if (when["stuck"].present()) diagnosis.stuck = when["stuck"].flag();
    if (when["still"].present()) diagnosis.still = when["still"].flag();
    if (when["min_java"].present()) diagnosis.min_java = when["min_java"].number();
    for (const auto& item : node["advice"].items()) diagnosis.advice.push_back(sentence(item));
    for (const auto& item : node["avoid"].items()) diagnosis.avoid.push_back(sentence(item));
    if (diagnosis.summary.empty() && diagnosis.advice.empty() && diagnosis.owner.empty() && diagnosis.restart.empty() &&
        diagnosis.avoid.empty()) {
      node.fail(R"(needs a "summary" or "advice", or one of "owner", "restart" and "avoid")");
    }
    return diagnosis;
  }

  bool checks_;
  Problems problems_;
  Pack pack_;
};

}  // namespace

Pack read_pack(std::string_view text, const std::string& file) {
  Pack pack = PackReader(true).read(parse_document(text, file));
  pack.text = pack.texts.emplace_back(text);
  return pack;
}

Pack read_built_in_pack(const BuiltInFile& file) {
  Pack pack = PackReader(false).read(parse_trusted_document(file.rules, std::string(file.name)));
  pack.text = file.text;
  pack.is_built_in = true;
  return pack;
}

}  // namespace dumpdiag::rules
