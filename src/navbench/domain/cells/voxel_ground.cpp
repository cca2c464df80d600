#include "navbench/domain/cells/voxel_ground.hpp"

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// Whether each voxel has the factor of all 26 round it. A row is even if its voxels agree, a
/// square if its rows are even and agree, and a cube if its squares do.
std::vector<bool> even_voxels(const CostArray& array) {
  const Extent extent = array.extent();
  std::vector<bool> is_even(extent.cells(), true);
  for (const Cell axis : {Cell{1, 0, 0}, Cell{0, 1, 0}, Cell{0, 0, 1}}) {
    const std::vector<bool> was_even = is_even;
    for_each_cell(box_of(extent), [&](Cell voxel) {
      const auto agrees = [&](Cell other) {
        return !extent.contains(other) || (was_even[VoxelGround::place_in(extent, other)] &&
                                           array.at(other) == array.at(voxel));
      };
      if (!agrees(voxel - axis) || !agrees(voxel + axis))
        is_even[VoxelGround::place_in(extent, voxel)] = false;
    });
  }
  return is_even;
}

}  // namespace

VoxelGroundTables::VoxelGroundTables(const World& world, const Rules& rules,
                                     const NarrowCosts& costs, Pruning pruning)
    : plain_(world, rules, pruning),
      moves_(Moves(3, rules), costs, pruning),
      array_(rules.cost_array),
      factor_(rules.terrain.factor(Terrain::open_letter)) {
  if (costs.factors().least == costs.factors().most) return;
  is_even_ = std::make_shared<const std::vector<bool>>(
      pruning == Pruning::none ? std::vector<bool>(world.extent().cells()) : even_voxels(array_));
}

}  // namespace navbench::detail
