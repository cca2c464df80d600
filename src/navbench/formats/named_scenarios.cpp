#include "navbench/formats/named_scenarios.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/glob.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view digits = "0123456789";

bool is_no_scenario(const fs::path& file) {
  return !is_scenario_extension(extension_of(unpacked_name(file.string()))) ||
         is_litter(file.string());
}

/// It puts x-2 before x-10.
auto in_counting_order(const fs::path& file) {
  std::string letters = file.string();
  std::erase_if(letters, [](char letter) { return digits.find(letter) != std::string_view::npos; });
  return std::tuple(letters, file.native().size(), file);
}

/// In lower case and unpacked, with x-even-7.scen as x-even-1.scen.
std::string as_first_of_its_set(const fs::path& file) {
  std::string name = lowercase(unpacked_name(file.filename().string()));
  const std::string extension = extension_of(name);
  const std::string set =
      name.substr(0, name.find_last_not_of(digits, name.size() - extension.size() - 1) + 1);
  return set.ends_with("-even-") || set.ends_with("-random-") ? set + "1" + extension : name;
}

/// What a map and the rows for it have in common. A grid and the polygon mesh that was made of it
/// often share a name, and never their lengths.
std::string key_of(std::string_view map) {
  const std::string polygons = map_extension(WorldKind::polygons);
  return map_key(map) + (extension_of(unpacked_name(map)) == polygons ? polygons : "");
}

/// A grid's rows name it in their second column, and a voxel map has a line of its own.
std::set<std::string> maps_named_in(const fs::path& file, const Limits& limits) {
  std::set<std::string> keys;
  for (TextReader text = open_scenario(file, {.limits = limits}); !text.at_end(); text.next()) {
    const std::string_view name = text.fields().size() > 1 ? text.fields()[1] : text.line();
    if (!parse_number<double>(name)) keys.insert(key_of(name));
  }
  return keys;
}

}  // namespace

void NamedScenarios::add(const fs::path& file, Origin origin) {
  if (seen_.insert(file.lexically_normal()).second) named_.push_back({file, origin});
}

bool NamedScenarios::add_several(const fs::path& base, const fs::path& name) {
  std::error_code ignored;
  const bool is_folder = !name.empty() && is_directory(base / name, ignored);
  if (!is_folder && (!is_glob(name.native()) || exists(base / name, ignored))) return false;
  Paths files = glob(base, name);
  const bool is_of_folders = files.empty();
  if (is_of_folders) files = glob(base, name / "**");
  if (is_of_folders || files.size() > 1) std::erase_if(files, is_no_scenario);
  if (files.empty()) {
    throw InputError(fmt::format("'{}' {}", printable(name.string()),
                                 is_folder ? "holds no scenario" : "matches no file"));
  }
  std::ranges::sort(files, {}, in_counting_order);
  for (const fs::path& file : files)
    add(base / file, is_of_folders ? Origin::folder : Origin::glob);
  return true;
}

std::vector<NamedScenarios::Paths> NamedScenarios::share_among(std::span<const std::string> maps,
                                                               const Limits& limits) const {
  if (named_.size() == 1 && named_[0].origin != Origin::folder)
    return {maps.size(), {named_[0].file}};
  std::multimap<std::string, std::size_t> by_file_name;
  std::multimap<std::string, std::size_t> by_key;
  for (std::size_t map = 0; map < maps.size(); ++map) {
    for (const std::string& name : scenario_names(unpacked_name(base_name(maps[map]))))
      by_file_name.emplace(lowercase(name), map);
    by_key.emplace(key_of(maps[map]), map);
  }
  std::vector<Paths> shares(maps.size());
  Paths unused;
  for (const auto& [file, origin] : named_) {
    std::set<std::size_t> takers;
    const auto add_takers = [&takers](const auto& index, const std::string& key) {
      for (auto [at, end] = index.equal_range(key); at != end; ++at) takers.insert(at->second);
    };
    add_takers(by_file_name, as_first_of_its_set(file));
    if (takers.empty()) {
      for (const std::string& key : maps_named_in(file, limits)) add_takers(by_key, key);
    }
    for (const std::size_t map : takers) shares[map].push_back(file);
    if (takers.empty() && origin == Origin::file) unused.push_back(file);
  }
  if (maps.size() == 1 && unused.size() == named_.size()) return {unused};
  if (!unused.empty()) {
    throw InputError(fmt::format(
        "{} is for another map; a folder, or a glob in quotes, gives each map only its own",
        printable(unused.front().string())));
  }
  for (std::size_t map = 0; map < maps.size(); ++map) {
    if (!shares[map].empty()) continue;
    throw InputError(fmt::format("none of these scenarios is for {}, by its name or by its rows",
                                 printable(maps[map])));
  }
  return shares;
}

}  // namespace navbench::detail
