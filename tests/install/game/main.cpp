// A game that links navbench::core alone, and includes <windows.h> first.
#ifdef _WIN32
#include <windows.h>
#endif

// Microsoft's standard library bears the macros below, and others do not, so it comes before them.
#include <array>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

// What Microsoft's <windows.h> defines, and MinGW's may not.
// NOLINTBEGIN
#undef near
#undef far
#undef small
#undef min
#undef max
#define near
#define far
#define small char
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
// NOLINTEND

#include <navbench/search.hpp>
#include <navbench/tasks.hpp>
#include <navbench/towers.hpp>

namespace {

std::string refusal(const navbench::World& world, const char* algorithm) {
  try {
    const navbench::Pathfinder finder(world, algorithm);
  } catch (const navbench::InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

int main() {
  const std::vector<std::uint8_t> walls{0, 1, 0, 0, 1, 0, 0, 0, 0};
  const navbench::World grid = navbench::grid_from_walls(3, 3, walls);
  const navbench::World voxels = navbench::voxels_from_walls({3, 1, 3}, walls);

  for (const std::string& name : navbench::algorithm_names()) {
    const bool is_3d = name == "octree";
    const navbench::Result result =
        navbench::Pathfinder(is_3d ? voxels : grid, name).search({0, 0}, {2, 0});
    const double cost = result.cost.value_or(0);
    std::cout << name << ": " << cost << '\n';
    // From the taut string around the wall, to the steps around it.
    if (cost < 4.16 || cost > 6.01) return 1;
  }
  for (const char* name : {"boost-astar", "navmesh", "plugin:path=a.so", "astar:graph=boost"}) {
    const std::string message = refusal(grid, name);
    std::cout << message << '\n';
    if (message.find("link navbench::navbench") == std::string::npos) return 2;
  }
}
