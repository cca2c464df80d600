// Whether two cells are joined, by a flood that shares no code with the searches or their islands.
#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// It floods whole runs of cells along x, from both ends in turn, so a question costs about as much
/// as the smaller of its two islands. An island that it has filled is never flooded again.
class Flood {
 public:
  /// With `joins_corners`, cells that touch at an edge or a corner are joined.
  Flood(Extent extent, std::function<bool(Cell)> is_open, bool joins_corners);

  /// Both cells must be open.
  bool joins(Cell a, Cell b);

 private:
  struct Stretch {
    Cell first;
    int last_x;
    /// 0 until a flood reaches it.
    std::uint64_t island = 0;
  };
  /// The stretches that one end has reached, of which `done` have been spread from.
  struct Wave {
    std::uint64_t island;
    std::vector<Stretch*> reached;
    std::size_t done = 0;
  };

  std::vector<Stretch>& row(int y, int z);
  Stretch& stretch_at(Cell cell);
  /// Spreads from one more stretch. Returns whether that met another wave.
  bool spread(Wave& wave);

  Extent extent_;
  std::function<bool(Cell)> is_open_;
  int reach_;
  std::unordered_map<std::int64_t, std::vector<Stretch>> rows_;
  std::uint64_t islands_ = 0;
};

}  // namespace navbench::detail
