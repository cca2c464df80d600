#include "navbench/world/voxels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "navbench/core/error.hpp"
#include "navbench/world/changes.hpp"

namespace navbench {
namespace {

constexpr int side = Voxels::chunk_side;
/// How far the limit can be raised.
constexpr std::uint64_t most_cells = 2 * Voxels::max_cells;

Extent in_chunks(Extent extent) {
  return {(extent.width + side - 1) / side, (extent.height + side - 1) / side,
          (extent.depth + side - 1) / side};
}

}  // namespace

void Voxels::check_size(Extent extent) {
  const auto [shortest, longest] = std::minmax({extent.width, extent.height, extent.depth});
  if (shortest < 1)
    throw InputError(fmt::format("a map of {} has no voxels", to_string(extent, 3)));
  if (longest > max_side ||
      in_chunks(extent).cells() > most_cells / Extent{side, side, side}.cells()) {
    throw InputError(
        fmt::format("a map of {} is too large: the limits are {} a side and {} voxels, with each "
                    "side rounded up to a multiple of {}",
                    to_string(extent, 3), max_side, most_cells, side));
  }
}

Voxels::Voxels(Extent extent) : extent_(extent) {
  check_size(extent);
  chunk_extent_ = in_chunks(extent);
  chunks_.resize(chunk_extent_.cells());
}

Voxels Voxels::edited(Box box, bool blocked) const {
  VoxelsBuilder builder(*this);
  builder.fill(box, blocked);
  Voxels next = std::move(builder).build();
  if (blocked) return next;
  // An obstacle that drifts about must leave no trail of empty chunks.
  detail::for_each_change({&box, 1}, extent_, 0, [&](Box inside) {
    detail::for_each_cell(detail::in_cubes(inside, side), [&](Cell chunk) {
      auto& stored = next.chunks_[chunk_index(chunk)];
      if (stored && *stored == Chunk{}) stored.reset();
    });
  });
  return next;
}

std::uint64_t Voxels::count_free() const {
  std::uint64_t count = 0;
  for (int z = 0; z < extent_.depth; ++z) {
    for (int y = 0; y < extent_.height; ++y) {
      for (int x = 0; x < chunk_extent_.width; ++x) count += std::popcount(free_bits(x, y, z));
    }
  }
  return count;
}

std::size_t Voxels::bytes() const {
  std::unordered_set<const Chunk*> distinct;
  for (const auto& chunk : chunks_) {
    if (chunk) distinct.insert(chunk.get());
  }
  return chunks_.size() * sizeof(std::shared_ptr<Chunk>) + distinct.size() * sizeof(Chunk);
}

VoxelsBuilder::VoxelsBuilder(Extent extent, bool blocked) : voxels_(extent) {
  if (!blocked) return;
  const auto solid = std::make_shared<Voxels::Chunk>();
  solid->fill(~0U);
  std::ranges::fill(voxels_.chunks_, solid);
}

VoxelsBuilder::VoxelsBuilder(Voxels original) : voxels_(std::move(original)) {}

Voxels::Chunk& VoxelsBuilder::writable_chunk(Cell chunk) {
  auto& stored = voxels_.chunks_[voxels_.chunk_index(chunk)];
  if (!stored) stored = std::make_shared<Voxels::Chunk>();
  if (stored.use_count() > 1) stored = std::make_shared<Voxels::Chunk>(*stored);
  return *stored;
}

void VoxelsBuilder::fill(Box box, bool blocked) {
  const auto [low, high] = clipped(box, voxels_.extent());
  if (low.x > high.x) return;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int chunk_x = low.x / side; chunk_x <= high.x / side; ++chunk_x) {
        const int first = std::max(low.x - chunk_x * side, 0);
        const int last = std::min(high.x - chunk_x * side, side - 1);
        const std::uint32_t span = (~0U << first) & (~0U >> (side - 1 - last));
        const std::uint32_t before = voxels_.blocked_bits(chunk_x, y, z);
        const std::uint32_t after = blocked ? before | span : before & ~span;
        if (after == before) continue;
        writable_chunk({chunk_x, y / side, z / side})[Voxels::row_index(y, z)] = after;
      }
    }
  }
}

}  // namespace navbench
