#include "navbench/formats/scenario_beside.hpp"

#include <algorithm>
#include <vector>

#include "navbench/core/text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {

namespace fs = std::filesystem;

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
