// Scenarios that a user names by file, folder or glob, and which map each is for.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "navbench/core/load_options.hpp"

namespace navbench::detail {

/// Whatever fails here throws InputError.
class NamedScenarios {
 public:
  using Paths = std::vector<std::filesystem::path>;

  /// Adds the scenarios at any depth in a folder, or those that a glob matches. `name` is from
  /// `base`. Returns false, and adds nothing, if it is neither.
  bool add_several(const std::filesystem::path& base, const std::filesystem::path& name);
  void add_file(const std::filesystem::path& file) { add(file, Origin::file); }

  /// For each of the maps, by name, the files that are called after it or whose rows name it. Each
  /// map must have some, and each file that was named outright must be used. So that a map can be
  /// renamed, a lone file serves every map, and a lone map takes any files that were named
  /// outright.
  std::vector<Paths> share_among(std::span<const std::string> maps, const Limits& limits) const;

 private:
  enum class Origin : std::uint8_t { file, glob, folder };
  struct Named {
    std::filesystem::path file;
    Origin origin;
  };

  void add(const std::filesystem::path& file, Origin origin);

  std::vector<Named> named_;
  std::set<std::filesystem::path> seen_;
};

}  // namespace navbench::detail
