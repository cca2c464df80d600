// What the tests of levels share.
#pragma once

#include "navbench/formats/meshes/mesh_world.hpp"

namespace navbench::detail {

inline std::string rows_of(const World& world) {
  std::string rows(world.grid()->row(0));
  for (int y = 1; y < world.extent().height; ++y) rows.append("/").append(world.grid()->row(y));
  return rows;
}

inline World world_of(const Mesh& mesh, const LevelOptions& options,
                      const WarningHandler& warn = {}) {
  return world_of_mesh(std::make_shared<const Mesh>(mesh), options, {}, warn);
}

inline bool is_free_at(const World& world, Position point) {
  return world.is_free(world.level()->cell_at(point), Terrain());
}

}  // namespace navbench::detail
