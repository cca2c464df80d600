// An octree that may lag behind its world, and is brought up to date only where a search needs it.
#pragma once

#include <memory>
#include <vector>

#include "navbench/world/octree.hpp"

namespace navbench::detail {

/// Copies share one tree until they repair it, which each does in a tree of its own.
class LazyOctree {
 public:
  /// `tree` is up to date.
  explicit LazyOctree(std::shared_ptr<const Octree> tree) : shared_(std::move(tree)) {}
  LazyOctree(const LazyOctree& other);
  LazyOctree(LazyOctree&&) = default;
  LazyOctree& operator=(LazyOctree&&) = default;

  /// A repair may move it.
  const Octree& tree() const { return own_ ? *own_ : *shared_; }

  /// Notes that the world has changed, and leaves the tree.
  void defer(Changes changes);
  /// Takes in the deferred changes that may lie in `boxes`. False if there were none.
  bool repair(const Voxels& voxels, Changes boxes);

  std::size_t own_bytes() const { return own_ ? own_->bytes() : 0; }

 private:
  /// Changes are noted by cubes of this side, so that any number of them takes the same memory.
  static constexpr int side = 16;

  template <class Visit>
  void for_each_cube(Changes boxes, Visit visit) const;

  std::shared_ptr<const Octree> shared_;
  std::unique_ptr<Octree> own_;
  /// Empty until there is a change.
  std::vector<bool> is_stale_;
  std::size_t stale_count_ = 0;
};

}  // namespace navbench::detail
