#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <future>

#include "dumpdiag/rules/rule_book.hpp"
#include "rules/loading/pack_node.hpp"

namespace dumpdiag::rules {
namespace {

namespace fs = std::filesystem;

/// Far more than all built-in packs together. It stops a dump or a log that was passed by mistake.
constexpr std::size_t kMaxPackBytes = std::size_t{4} << 20U;

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw PackError(
        fmt::format("{}: cannot read this rule pack: {}", path.string(), std::generic_category().message(errno)));
  }
  std::string text(kMaxPackBytes + 1, '\0');
  text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  if (text.size() > kMaxPackBytes) {
    throw PackError(fmt::format("{}: a rule pack may have at most {} MiB", path.string(), kMaxPackBytes >> 20U));
  }
  return text;
}

std::vector<fs::path> pack_files(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(path, error)) {
    if (entry.path().extension() == ".json" && entry.is_regular_file(error)) files.push_back(entry.path());
  }
  if (files.empty()) throw PackError(fmt::format("{}: no readable *.json rule pack in this folder", path));
  std::ranges::sort(files);
  return files;
}

/// The item called `name`; otherwise an error about `option`.
template <typename Items>
auto& named(Items& items, std::string_view name, std::string_view what, std::string_view option) {
  const auto found = std::ranges::find(items, name, &Items::value_type::name);
  if (found != items.end()) return *found;
  std::vector<std::string_view> known;
  known.reserve(items.size());
  for (const auto& item : items) known.emplace_back(item.name);
  throw PackError(fmt::format("{}: unknown {} \"{}\"{}", option, what, name, suggestion(name, known)));
}

/// This is half of an ordinary run's work, so two threads share it.
std::vector<Pack> read_built_in_packs() {
  const auto read_all = [](std::span<const BuiltInFile> files) {
    std::vector<Pack> packs;
    std::ranges::transform(files, std::back_inserter(packs), read_built_in_pack);
    return packs;
  };
  const auto files = built_in_packs();
  auto later = std::async(std::launch::async | std::launch::deferred, read_all, files.subspan(files.size() / 2));
  std::vector<Pack> packs = read_all(files.first(files.size() / 2));
  std::ranges::move(later.get(), std::back_inserter(packs));
  return packs;
}

// oci-streaming.poll_limit_s=60
void apply_setting(std::vector<Pack>& packs, std::string_view setting) {
  const auto option = fmt::format("--set {}", setting);
  const auto dot = setting.find('.');
  const auto equals = setting.find('=');
  if (equals == std::string_view::npos || dot > equals) throw PackError(option + ": expected PACK.VALUE=NUMBER");
  Pack& pack = named(packs, setting.substr(0, dot), "pack", option);
  Value& value = named(pack.values, setting.substr(dot + 1, equals - dot - 1), "value", option);
  const char* end = setting.data() + setting.size();
  const auto read = std::from_chars(setting.data() + equals + 1, end, value.number);
  if (read.ec != std::errc{} || read.ptr != end || !std::isfinite(value.number) || value.number < 0) {
    throw PackError(option + ": expected a number, 0 or more, after the =");
  }
}

}  // namespace

std::vector<Pack> read_packs(const std::vector<std::string>& paths) {
  std::vector<Pack> packs;
  Problems problems;
  for (const auto& path : paths) {
    for (const auto& file : pack_files(path))
      problems.attempt([&] { packs.push_back(read_pack(read_file(file), file.string())); });
  }
  problems.throw_any();
  return packs;
}

const Pack& pack_named(const RuleBook& book, std::string_view name) {
  return named(book.packs(), name, "pack", "rules");
}

RuleBook load_rules(const RuleOptions& options) {
  std::vector<Pack> packs = read_built_in_packs();
  for (Pack& pack : read_packs(options.paths)) {
    std::erase_if(packs, [&](const Pack& earlier) { return earlier.name == pack.name; });
    packs.push_back(std::move(pack));
  }
  for (const auto& setting : options.settings) apply_setting(packs, setting);
  for (const auto& name : options.disabled) named(packs, name, "pack", "--disable-pack");
  std::erase_if(packs, [&](const Pack& pack) { return std::ranges::count(options.disabled, pack.name) > 0; });
  return RuleBook(std::move(packs));
}

}  // namespace dumpdiag::rules
