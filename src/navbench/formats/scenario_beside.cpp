#include "navbench/formats/scenario_beside.hpp"

#include <algorithm>
#include <vector>

#include "navbench/core/text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {

namespace fs = std::filesystem;

namespace {

/// What a folder of scenarios may be called, beside one of maps called `name`.
std::vector<fs::path> counterparts(const std::string& name) {
  const std::string lower = lowercase(name);
  if (lower == "maps" || lower == "map")
    return {"scenarios", "scens", "scen", "scenarios/movingai"};
  // Moving AI's archives unpack as dao-map and dao-scen, or as mapf-map and scen-even.
  const std::string set = name.substr(0, lower.ends_with("-map") ? name.size() - 4 : name.size());
  return {set + "-scen", set + "-scen-even", set + "-scen-random"};
}

/// Nearest first. Sets have maps of one name, so each keeps the map's own folders below the one
/// that is swapped.
std::vector<fs::path> other_folders(const fs::path& folder) {
  constexpr int most_levels = 3;
  std::error_code ignored;
  const fs::path whole =
      (fs::absolute(folder.empty() ? "." : folder, ignored) / "").lexically_normal().parent_path();
  std::vector<fs::path> tops{whole, whole / "scenarios", whole / "scens", whole / "scen"};
  fs::path above = whole;
  for (int level = 0; level < most_levels && above.has_filename();
       ++level, above = above.parent_path()) {
    for (const fs::path& name : counterparts(above.filename().string()))
      tops.push_back(
          (above.parent_path() / name / whole.lexically_relative(above)).lexically_normal());
  }
  std::vector<fs::path> folders;
  for (const fs::path& top : tops)
    folders.insert(folders.end(), {top, top / "scen-even", top / "scen-random"});
  folders.insert(folders.end(),
                 {whole.parent_path() / "scen-even", whole.parent_path() / "scen-random"});
  return folders;
}

}  // namespace

std::optional<fs::path> ScenarioFinder::beside(const fs::path& map) {
  const std::vector<std::string> names = scenario_names(unpacked_name(map.filename().string()));
  if (auto found = find_in(map.parent_path(), names)) return found;
  for (const fs::path& folder : other_folders(map.parent_path())) {
    if (listing_of(folder).empty()) continue;
    if (const auto found = find_in(folder, names))
      return map.is_absolute() ? *found : found->lexically_proximate(fs::current_path());
  }
  return std::nullopt;
}

std::optional<fs::path> ScenarioFinder::find_in(const fs::path& folder,
                                                const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::error_code ignored; exists(folder / name, ignored)) return folder / name;
    const Listing& files = listing_of(folder);
    if (const auto alike = files.find(lowercase(name)); alike != files.end())
      return folder / alike->second;
  }
  return std::nullopt;
}

const ScenarioFinder::Listing& ScenarioFinder::listing_of(const fs::path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder);
  if (!is_new) return known->second;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::string& first =
        known->second.try_emplace(lowercase(unpacked_name(name)), name).first->second;
    first = std::min(first, name);
  }
  return known->second;
}

}  // namespace navbench::detail
