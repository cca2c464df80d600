#include "navbench/formats/overwriting.hpp"

#include "navbench/core/error.hpp"
#include "navbench/formats/formats.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// Where writing to `path` would make a file. Empty if that cannot be told.
fs::path destination(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int link = 0; link < most_links && is_symlink(path, ignored); ++link)
    path = path.parent_path() / read_symlink(path, ignored);
  return weakly_canonical(absolute(path, ignored), ignored);
}

}  // namespace

void refuse_to_overwrite(const std::string& input, const std::string& output) {
  std::error_code ignored;
  if (fs::equivalent(input, output, ignored)) {
    throw InputError(output, "this is an input or another output, so it cannot be the output too");
  }
  const fs::path place = destination(output);
  if (!place.empty() && !fs::exists(output, ignored) && place == destination(input)) {
    throw InputError(output, "this file is named twice: give each output its own");
  }
}

void spare_scenario_of(const fs::path& map, const std::string& output) {
  for (const std::string& name : scenario_names(map.filename().string())) {
    if (std::error_code ignored; fs::equivalent(map.parent_path() / name, output, ignored)) {
      throw InputError(output, "this is the map's own scenario, so it cannot be the output too");
    }
  }
}

}  // namespace navbench::detail
