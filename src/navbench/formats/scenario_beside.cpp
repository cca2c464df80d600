#include "navbench/formats/scenario_beside.hpp"

#include <algorithm>
#include <vector>

#include "navbench/core/text.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// The names that the scenario for a map may have, best first.
std::vector<std::string> scenario_names(const std::string& map_name) {
  const std::string stem = fs::path(map_name).stem().string();
  const std::string extension = extension_of(map_name);
  std::vector<std::string> flat{stem + ".map.scen", stem + ".scen", stem + "-even-1.scen",
                                stem + "-random-1.scen"};
  if (extension == ".map") return flat;
  std::vector<std::string> names{map_name + ".3dscen", stem + ".3dmap.3dscen", stem + ".3dscen",
                                 map_name + ".scen"};
  if (extension.empty()) names.insert(names.end(), flat.begin(), flat.end());
  return names;
}

}  // namespace

std::optional<fs::path> ScenarioFinder::beside(const fs::path& map) {
  const fs::path folder = map.parent_path();
  for (const std::string& name : scenario_names(unpacked_name(map.filename().string()))) {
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
