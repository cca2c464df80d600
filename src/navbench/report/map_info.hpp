// What a map holds: its size, free cells, islands and terrain, and for voxels its octree.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "navbench/core/level_frame.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/report/format.hpp"
#include "navbench/world/octree.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

struct MapInfo {
  struct Letter {
    std::uint64_t cells = 0;
    bool is_free = false;
    /// The numbers, tiles or colours that it stands for, if it is not its own name.
    std::string names{};
  };

  std::string name;
  std::string hash;
  int dimensions;
  Extent extent;
  std::uint64_t free_cells = 0;
  std::size_t islands = 0;
  std::uint64_t largest_island = 0;
  std::map<char, Letter> terrain{};
  std::optional<Octree::Statistics> octree{};
  std::int64_t octree_build_ns = 0;
  std::optional<LevelFrame> frame{};
  /// Those that a robot has not seen, or that are transparent. Only the file's reader knows them.
  std::optional<std::uint64_t> unknown_cells{};
};

/// Throws InputError if the rules do not suit the map.
MapInfo survey(const World& world, const std::string& name, const Rules& rules);

std::string render(const MapInfo& info, Format format);

}  // namespace navbench::detail
