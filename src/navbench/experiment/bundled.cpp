#include "navbench/experiment/bundled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_ending(const fs::path& folder, std::string_view ending) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension().string().ends_with(ending)) {
      names.push_back(entry.path().filename().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

fs::path bundled_folder(const fs::path& program_folder) {
  return program_folder.parent_path() / "share" / "navbench" / "maps";
}

fs::path find_file(const fs::path& typed, const fs::path& bundled, const Notify& notify,
                   std::string_view usual) {
  if (typed.empty()) throw InputError("a file name is empty");
  std::error_code ignored;
  const bool at_hand = fs::symlink_status(typed, ignored).type() != fs::file_type::not_found;
  if (at_hand || typed.has_parent_path()) return typed;
  if (fs::is_regular_file(bundled / typed, ignored)) {
    notify(fmt::format("there is no {} here, so the bundled one is used", typed.string()));
    return bundled / typed;
  }
  const auto names =
      names_ending(bundled, typed.has_extension() ? typed.extension().string() : usual);
  throw InputError(typed.string(),
                   names.empty() ? "no such file"
                                 : fmt::format("no such file, here or among the bundled ones: {}",
                                               fmt::join(names, ", ")));
}

std::vector<NamedScenarios::Paths> find_scenarios(const NamedScenarios::Paths& typed,
                                                  std::span<const std::string> maps,
                                                  const fs::path& bundled, const Limits& limits,
                                                  const Notify& notify) {
  if (typed.empty()) throw InputError("the list of scenarios is empty");
  NamedScenarios named;
  for (const fs::path& name : typed) {
    if (!named.add_several("", name)) named.add_file(find_file(name, bundled, notify));
  }
  return named.share_among(maps, limits);
}

}  // namespace navbench::detail
