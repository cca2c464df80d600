// The polygons as one search sees them: those that an obstacle reaches are cut into pieces, each of
// which is all inside or all outside the cells that it reaches.
//
// A piece is the part of a polygon that lies in a box of cells, so it is convex too. Pieces are
// made when the search first meets their polygon, and the mesh is only read.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navbench/algorithms/navmesh/detour_mesh.hpp"
#include "navbench/algorithms/navmesh/funnel.hpp"
#include "navbench/algorithms/navmesh/patches.hpp"

namespace navbench::detail {

class Pieces {
 public:
  /// Pieces are numbered from 0, as they are made.
  using Id = std::uint32_t;
  struct Exit {
    Id to;
    Portal portal;
  };

  /// Drops all pieces. It refers to the mesh, and copies the obstacles.
  void reset(const DetourMesh& mesh, const CostModel& prices);

  /// The piece of a polygon that is nearest to a point.
  Id at(dtPolyRef polygon, Position point);
  /// They hold until the next call.
  std::span<const Exit> exits(Id from);
  /// For each unit of length, and at least 1.
  double cost(Id piece) const { return pieces_[piece].cost; }

  std::size_t size() const { return pieces_.size(); }
  std::size_t bytes() const;

 private:
  /// From `first` up to `end`.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };
  struct Piece {
    dtPolyRef polygon;
    /// All the pieces of that polygon, in the order of their patches.
    Range family;
    Box cells;
    double cost;
  };
  /// What the search of this number knows of a tile.
  struct Visit {
    std::uint64_t search = 0;
    std::uint32_t first_slot = 0;
    /// In `near_`.
    Range obstacles;
  };

  const Visit& visit(dtPolyRef polygon);
  Range family_of(dtPolyRef polygon);
  void add_family(dtPolyRef polygon, std::span<const Obstacle> obstacles);
  /// Those of a family whose boxes touch `cells` or overlap them, and maybe others.
  Range beside(Range family, Box cells) const;

  const DetourMesh* mesh_ = nullptr;
  std::vector<Obstacle> obstacles_;
  double penalty_ = 0;
  std::uint64_t search_ = 0;

  std::vector<Visit> visits_;
  /// The obstacles that reach each visited tile.
  std::vector<Obstacle> near_;
  /// A piece of each polygon of the visited tiles. They are never cleared: a slot is in use only if
  /// its piece is of its polygon.
  std::vector<Id> slots_;
  std::uint32_t used_slots_ = 0;
  std::vector<Piece> pieces_;
  std::vector<Exit> exits_;
  Patchwork patchwork_;
};

}  // namespace navbench::detail
