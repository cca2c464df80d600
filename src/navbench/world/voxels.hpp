// A 3D map: each voxel is free or blocked. Storage is one bit a voxel in chunks of 32³, and a
// chunk that was never drawn in costs only a pointer.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench {

/// Immutable, and cheap to copy: copies and edited versions share the chunks that they have in
/// common. Make one with a VoxelsBuilder.
class Voxels {
 public:
  static constexpr int chunk_side = 32;
  /// The usual limit on the box, which `Limits` can double.
  static constexpr std::uint64_t max_cells = std::uint64_t{1} << 33;
  static constexpr int max_side = 1 << 20;

  /// Throws InputError unless a voxel map can have this size.
  static void check_size(Extent extent);

  Extent extent() const { return extent_; }
  /// The number of chunks along each axis.
  Extent chunk_extent() const { return chunk_extent_; }

  /// False outside the box.
  bool is_free(Cell cell) const {
    return extent_.contains(cell) &&
           (blocked_bits(cell.x / chunk_side, cell.y, cell.z) >> (cell.x % chunk_side) & 1U) == 0;
  }

  /// Bit i is set if voxel (32 * `chunk_x` + i, y, z) is free. Anything outside the box is not.
  std::uint32_t free_bits(int chunk_x, int y, int z) const {
    if (chunk_x < 0 || !extent_.contains({chunk_x * chunk_side, y, z})) return 0;
    const int inside = extent_.width - chunk_x * chunk_side;
    return ~blocked_bits(chunk_x, y, z) & (inside >= chunk_side ? ~0U : (1U << inside) - 1);
  }

  /// True only if the chunk, which must be inside, has no blocked voxel within the box. A builder
  /// that frees a chunk's last blocked voxel may leave this false.
  bool is_chunk_open(Cell chunk) const { return chunks_[chunk_index(chunk)] == nullptr; }

  /// A new version in which all of `box` is blocked or free.
  Voxels edited(Box box, bool blocked) const;

  std::uint64_t count_free() const;
  std::size_t bytes() const;

 private:
  friend class VoxelsBuilder;
  /// A set bit is blocked. One word is a row along x, and y runs faster than z.
  using Chunk = std::array<std::uint32_t, std::size_t{chunk_side} * chunk_side>;

  explicit Voxels(Extent extent);

  std::size_t chunk_index(Cell chunk) const {
    return (static_cast<std::size_t>(chunk.z) * chunk_extent_.height + chunk.y) *
               chunk_extent_.width +
           chunk.x;
  }
  static std::size_t row_index(int y, int z) {
    return static_cast<std::size_t>(z % chunk_side) * chunk_side + y % chunk_side;
  }
  std::uint32_t blocked_bits(int chunk_x, int y, int z) const {
    const auto& chunk = chunks_[chunk_index({chunk_x, y / chunk_side, z / chunk_side})];
    return chunk ? (*chunk)[row_index(y, z)] : 0;
  }

  Extent extent_;
  Extent chunk_extent_;
  std::vector<std::shared_ptr<Chunk>> chunks_;
};

/// Draws a new voxel map, or a new version of one. Whatever falls outside the box is ignored.
class VoxelsBuilder {
 public:
  /// Throws InputError if the size is out of range.
  explicit VoxelsBuilder(Extent extent, bool blocked = false);
  explicit VoxelsBuilder(Voxels original);

  void set(Cell cell, bool blocked) { fill({cell, cell}, blocked); }
  void fill(Box box, bool blocked);

  /// What has been drawn so far.
  const Voxels& view() const { return voxels_; }
  Voxels build() && { return std::move(voxels_); }

 private:
  Voxels::Chunk& writable_chunk(Cell chunk);

  Voxels voxels_;
};

}  // namespace navbench
