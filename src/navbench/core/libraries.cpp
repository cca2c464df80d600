#include "navbench/core/libraries.hpp"

#include <fmt/format.h>

#include <array>

namespace navbench::detail {
namespace {

struct Facts {
  const char* name;
  const char* debian_package;
  int is_built_in;
};

constexpr std::array<Facts, 7> facts{
    {{"Assimp", "libassimp-dev", NAVBENCH_HAS_ASSIMP},
     {"OctoMap", "liboctomap-dev", NAVBENCH_HAS_OCTOMAP},
     {"pugixml", "libpugixml-dev", NAVBENCH_HAS_PUGIXML},
     {"Recast", "librecast-dev", NAVBENCH_HAS_RECAST},
     {"yaml-cpp", "libyaml-cpp-dev", NAVBENCH_HAS_YAML_CPP},
     {"tinygltf", "libtinygltf-dev", NAVBENCH_HAS_TINYGLTF},
     {"meshoptimizer", "libmeshoptimizer-dev", NAVBENCH_HAS_MESHOPTIMIZER}}};

}  // namespace

bool is_built_in(Library library) { return facts.at(static_cast<int>(library)).is_built_in != 0; }

std::string needs(Library library) {
  const Facts& lacking = facts.at(static_cast<int>(library));
  return fmt::format(
      "needs {}, which this build lacks: install it (on Debian or Ubuntu, {}), then configure and "
      "build again",
      lacking.name, lacking.debian_package);
}

}  // namespace navbench::detail
