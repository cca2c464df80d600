// What a suite's TOML says, checked and with its grids multiplied out. No other file is looked at.
#pragma once

#include "navbench/algorithms/registry.hpp"
#include "navbench/experiment/runner.hpp"

namespace navbench::detail {

/// A file name or a glob, as the suite has it.
struct FileName {
  std::string text;
  std::size_t line;
};

/// What to do on each of some maps. A group makes one Plan for each mix of its rules.
struct Plan {
  std::vector<FileName> maps{};
  std::string family{};
  /// Empty for those that `compare` would choose.
  std::vector<std::string> algos{};
  Rules rules{};
  LevelOptions level{};
  /// Files, folders or globs.
  std::vector<FileName> scenarios{};
  /// All but the scenarios.
  QueryRequest queries{};
  RunOptions options{};
  /// The suite's own, from which its algorithms' options name files.
  std::string folder{};
};

/// Throws InputError, which names `file` and the line.
std::vector<Plan> parse_plans(std::string_view toml, const std::string& file,
                              const Registry& registry);

}  // namespace navbench::detail
