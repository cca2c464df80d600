#include "navbench/algorithms/octree/lazy_octree.hpp"

namespace navbench::detail {

LazyOctree::LazyOctree(const LazyOctree& other)
    : shared_(other.shared_),
      own_(other.own_ ? std::make_unique<Octree>(*other.own_) : nullptr),
      is_stale_(other.is_stale_),
      stale_count_(other.stale_count_) {}

/// Calls `visit(cube, its place in is_stale_)`.
template <class Visit>
void LazyOctree::for_each_cube(Changes boxes, Visit visit) const {
  const Extent extent = tree().extent();
  const std::size_t across = extent.width / side + 1;
  const std::size_t down = extent.height / side + 1;
  for_each_change(boxes, extent, 0, [&](Box box) {
    for_each_cell(in_cubes(box, side), [&](Cell cube) {
      const Cell low{cube.x * side, cube.y * side, cube.z * side};
      visit(Box{low, low + Cell{side - 1, side - 1, side - 1}},
            (cube.z * down + cube.y) * across + cube.x);
    });
  });
}

void LazyOctree::defer(Changes changes) {
  const auto [width, height, depth] = tree().extent();
  is_stale_.resize(Extent{width / side + 1, height / side + 1, depth / side + 1}.cells());
  for_each_cube(changes, [&](Box /*cube*/, std::size_t place) {
    stale_count_ += is_stale_[place] ? 0 : 1;
    is_stale_[place] = true;
  });
}

bool LazyOctree::repair(const Voxels& voxels, Changes boxes) {
  if (stale_count_ == 0) return false;
  std::vector<Box> stale;
  for_each_cube(boxes, [&](Box cube, std::size_t place) {
    if (is_stale_[place]) stale.push_back(cube);
    is_stale_[place] = false;
  });
  if (stale.empty()) return false;
  stale_count_ -= stale.size();
  if (!own_) own_ = std::make_unique<Octree>(*shared_);
  own_->update(voxels, stale);
  return true;
}

}  // namespace navbench::detail
