// For a few sources at once, finds the first way that a shortest path takes to each cell.
//
// The sources share each instruction, a lane each. A key is a cost with the number of a way in its
// low bits, so the least key breaks ties for the earliest way. Keys spread between the jump points
// first. The rest of any path is some diagonal moves and then some straight ones, so one sweep down
// the map and one up it do the other cells, with no open list.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "navbench/algorithms/jps/jump_grid.hpp"
#include "navbench/algorithms/jps_bb/octagon.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/progress.hpp"

namespace navbench::detail {

/// How a path may leave a source: by a jump, or by going so far along a diagonal.
struct Way {
  Cell to;
  std::uint32_t cost = 0;
  int diagonal_steps = 0;
  /// Of a jump. Otherwise it is `JumpGrid::no_move`.
  unsigned last_move = JumpGrid::no_move;
  /// Round the cells for which this is the first way that begins a shortest path.
  Octagon goals{};

  bool is_jump() const { return last_move != JumpGrid::no_move; }
};

/// What all floods of one map share.
struct FloodPlain {
  struct FreeCell {
    std::uint16_t x;
    /// A bit for each of the Compass's moves that is legal.
    std::uint8_t moves;
  };
  struct Arc {
    JumpGrid::Number to;
    std::uint32_t cost;
  };

  FloodPlain(const JumpGrid& jump_grid, const World& world, const Terrain& terrain,
             const ProgressCallback& on_progress);

  std::span<const FreeCell> row(int y) const {
    return {cells.data() + first_cell[y], cells.data() + first_cell[y + 1]};
  }
  std::span<const Arc> arcs_from(JumpGrid::Number point) const {
    return {arcs.data() + first_arc[point], arcs.data() + first_arc[point + 1]};
  }

  /// It has never been updated, so its jump points are numbered by rows.
  const JumpGrid& grid;
  std::vector<FreeCell> cells;
  std::vector<std::size_t> first_cell{0};
  /// The jumps that can follow any arrival at a jump point.
  std::vector<Arc> arcs;
  std::vector<std::size_t> first_arc{0};
  /// Of each row.
  std::vector<JumpGrid::Number> first_point;
};

/// One thread's scratch memory.
class WayFlood {
 public:
  static constexpr std::size_t lanes = 8;
  /// Of a map, so that a cost and the number of a way fit in a key.
  static constexpr std::uint64_t max_cells = 1 << 24;
  using Sources = std::array<std::vector<Way>, lanes>;

  explicit WayFlood(const FloodPlain& plain);

  /// Sets the `goals` of each way. It is quickest for sources that lie close together.
  void run(Sources& sources);

 private:
  /// Whole numbers, in doubles since every processor can take the least of several of those.
  struct alignas(64) Keys {
    using Half = Double4;
    Half low;
    Half high;

    void fill(double key);
    void lower(std::size_t lane, double key);
    void lower(const Keys& from, double step);
    bool is_lowered_by(const Keys& from, double step) const;
    bool has_ways_of(const Keys& other) const;
    std::size_t way(std::size_t lane) const;
  };
  struct Seed {
    Cell at;
    std::size_t lane;
    double key;
  };
  struct Turn {
    /// The least cost in any lane, more or less.
    std::uint64_t cost = UINT64_MAX;
    /// That in which the point waits.
    std::uint32_t bucket = UINT32_MAX;
  };

  void sow(const Sources& sources);
  void enqueue(JumpGrid::Number point, std::uint64_t cost, std::uint32_t lowest_bucket);
  void spread();
  void sweep(Sources& sources);
  void step_down(int y, const Keys* above, Keys* row) const;
  void step_up(int y, const Keys* below, Keys* row) const;
  void collect(int y, const Keys* row, Sources& sources) const;

  const FloodPlain& plain_;
  std::vector<Keys> points_;
  std::vector<Turn> turns_;
  std::vector<std::vector<JumpGrid::Number>> ring_;
  std::size_t waiting_ = 0;
  /// The ways that are no jumps, by rows.
  std::vector<Seed> seeds_;
  /// The sweep down keeps only the row above each strip, and does a strip again when the sweep up
  /// comes to it. The rows then stay in the cache.
  int strip_height_;
  std::vector<Keys> rows_;
};

}  // namespace navbench::detail
