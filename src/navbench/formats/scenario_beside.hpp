// Finding the scenario file that goes with a map: beside it, or where the benchmark sets keep it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace navbench::detail {

/// Lists each folder once, so that a folder of many maps costs no more for each than one of few.
class ScenarioFinder {
 public:
  /// As `find_scenario`.
  std::optional<std::filesystem::path> beside(const std::filesystem::path& map);

 private:
  /// A folder's file names, by their unpacked name in lower case. Of several, the first in order.
  using Listing = std::map<std::string, std::string>;

  std::optional<std::filesystem::path> find_in(const std::filesystem::path& folder,
                                               const std::vector<std::string>& names);
  const Listing& listing_of(const std::filesystem::path& folder);

  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace navbench::detail
