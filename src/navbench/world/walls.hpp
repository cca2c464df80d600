// The cells that nothing may enter, as runs along x.
#pragma once

#include <algorithm>
#include <bit>

#include "navbench/core/costs.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Those that are blocked on the map, and those that a cost array blocks.
class Walls {
 public:
  /// It refers to all three. `array` may be null.
  Walls(const World& world, const Terrain& terrain, const CostArray* array)
      : world_(world), terrain_(terrain), array_(array && array->has_walls() ? array : nullptr) {}

  const World& world() const { return world_; }

  /// Visits the runs in a box that is inside the map, until `visit` gives false.
  template <class Visit>
  bool for_each_run(Box box, Visit visit) const {
    if (array_ != nullptr) {
      return scan(box, visit, [this](int y, int z) {
        return [=, this](int x) {
          return array_->blocks({x, y, z}) || !terrain_.is_free(world_.letter({x, y, z}));
        };
      });
    }
    if (const Voxels* voxels = world_.voxels()) return scan_words(*voxels, box, visit);
    return scan(box, visit, [this](int y, int /*z*/) {
      return [row = world_.grid()->row(y), this](int x) { return !terrain_.is_free(row[x]); };
    });
  }

 private:
  /// `test_of_row(y, z)` gives a function that says whether there is a wall at an x.
  template <class Visit, class TestOfRow>
  static bool scan(Box box, Visit visit, TestOfRow test_of_row) {
    const auto [low, high] = box;
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        const auto is_wall = test_of_row(y, z);
        for (int x = low.x; x <= high.x; ++x) {
          const int first = x;
          while (x <= high.x && is_wall(x)) ++x;
          if (x > first && !visit(Box{{first, y, z}, {x - 1, y, z}})) return false;
        }
      }
    }
    return true;
  }

  template <class Visit>
  static bool scan_words(const Voxels& voxels, Box box, Visit visit) {
    constexpr int side = Voxels::chunk_side;
    const auto [low, high] = box;
    for (int chunk = low.x / side; chunk <= high.x / side; ++chunk) {
      const std::uint32_t wanted = (~0U << std::max(low.x - chunk * side, 0)) &
                                   (~0U >> (side - 1 - std::min(high.x - chunk * side, side - 1)));
      for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
          if (voxels.is_chunk_open({chunk, y / side, z / side})) y |= side - 1;
          if (y > high.y) break;
          // Adding its lowest bit to a word clears its lowest run of ones.
          for (auto bits = ~voxels.free_bits(chunk, y, z) & wanted; bits != 0;
               bits &= bits + (bits & -bits)) {
            const int first = std::countr_zero(bits);
            const int x = chunk * side + first;
            if (!visit(Box{{x, y, z}, {x + std::countr_one(bits >> first) - 1, y, z}}))
              return false;
          }
        }
      }
    }
    return true;
  }

  const World& world_;
  const Terrain& terrain_;
  const CostArray* array_;
};

}  // namespace navbench::detail
