// Voxel maps are handled in bricks of 8³, so that memory goes only where there are obstacles or
// where a search has been.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/core/geometry.hpp"
#include "navbench/core/prefetch.hpp"

namespace navbench::detail {

class BrickLayout {
 public:
  static constexpr unsigned side = 8;
  static constexpr unsigned volume = side * side * side;

  explicit BrickLayout(Extent voxels)
      : bricks_{covering(voxels.width), covering(voxels.height), covering(voxels.depth)},
        along_x_(axis_terms(voxels.width, 1, 0)),
        along_y_(axis_terms(voxels.height, bricks_.width, 1)),
        along_z_(axis_terms(voxels.depth, Extent{bricks_.width, bricks_.height}.cells(), 2)) {}

  Extent bricks() const { return bricks_; }

  /// The number of the voxel's brick times `volume`, plus its place in the brick.
  std::size_t index(Cell voxel) const {
    return along_x_[voxel.x] + along_y_[voxel.y] + along_z_[voxel.z];
  }
  static unsigned rest(int coordinate) { return static_cast<unsigned>(coordinate) % side; }

 private:
  static int covering(int length) { return (length + int{side} - 1) / int{side}; }

  /// Places interleave the bits of the axes, so that a cache line holds a small cube and serves a
  /// search that crosses it in any direction.
  static std::vector<std::size_t> axis_terms(std::size_t length, std::size_t brick_stride,
                                             int axis) {
    constexpr std::array<std::size_t, side> spread{00, 01, 010, 011, 0100, 0101, 0110, 0111};
    std::vector<std::size_t> terms(length);
    for (std::size_t i = 0; i < length; ++i) {
      terms[i] = i / side * brick_stride * volume + (spread[i % side] << axis);
    }
    return terms;
  }

  Extent bricks_;
  std::vector<std::size_t> along_x_;
  std::vector<std::size_t> along_y_;
  std::vector<std::size_t> along_z_;
};

/// A T for each voxel of the bricks that have been touched. Pages are reused, as they were left
/// unless they start blank.
template <class T, bool starts_blank = false>
class BrickPages {
 public:
  explicit BrickPages(Extent voxels) : layout_(voxels), directory_(layout_.bricks().cells()) {}

  T& operator[](Cell voxel) {
    const std::size_t index = layout_.index(voxel);
    const std::size_t brick = index / BrickLayout::volume;
    Page* page = directory_[brick];
    if (page == nullptr) [[unlikely]]
      page = attach(brick);
    return (*page)[index % BrickLayout::volume];
  }

  /// Takes every page back from its brick, in time proportional to their number.
  void detach_all() {
    for (const std::size_t brick : touched_) directory_[brick] = nullptr;
    touched_.clear();
  }

  /// Also forgets what the pages held.
  void clear() {
    detach_all();
    pages_.clear();
  }

  std::size_t bytes() const {
    return directory_.size() * sizeof(Page*) + pages_.size() * sizeof(Page);
  }

 private:
  struct alignas(cache_line) Page : std::array<T, BrickLayout::volume> {};

  NAVBENCH_NOINLINE Page* attach(std::size_t brick) {
    if (touched_.size() == pages_.size()) pages_.push_back(std::make_unique<Page>());
    touched_.push_back(brick);
    Page* page = pages_[touched_.size() - 1].get();
    if constexpr (starts_blank) {
      page->fill(T{});
    } else {
      for (std::size_t i = 0; i < page->size(); i += cache_line / sizeof(T))
        prefetch(page->data(), i);
    }
    return directory_[brick] = page;
  }

  BrickLayout layout_;
  std::vector<Page*> directory_;
  std::vector<std::size_t> touched_;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace navbench::detail
