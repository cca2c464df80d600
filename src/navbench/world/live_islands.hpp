// Island IDs that follow edits, without labelling the map again.
//
// Every run of free cells carries its island's label. Where freed cells join islands, the smaller
// take the label of the largest. Where blocked cells may have split one, searches spread from all
// sides of the change at once, and stop as soon as only one is left that has neither met another
// nor run out (Even and Shiloach, 1981). Either way the largest part is never walked.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navbench/world/changes.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {

class LiveIslands {
 public:
  using Id = Islands::Id;

  explicit LiveIslands(const Islands& labelled);

  /// `world` differs from the last one only inside `changes`.
  void update(const World& world, const Terrain& terrain, Changes changes);

  /// The IDs are in no order, and one that falls vacant is used again.
  std::optional<Id> id(Cell cell) const;
  std::size_t count() const { return cells_.size() - vacant_.size(); }
  std::size_t bytes() const;

 private:
  static constexpr std::uint32_t unvisited = UINT32_MAX;

  /// The free cells from `begin` up to, but not including, `end`.
  struct Run {
    int begin;
    int end;
    Id island;
    /// The search that has reached it, while a split is looked for.
    std::uint32_t search = unvisited;
  };
  /// It lasts until its row next changes.
  struct Place {
    Run* run;
    int y;
    int z;
  };

  std::vector<Run>& row(int y, int z) { return rows_[row_index(y, z)]; }
  std::size_t row_index(int y, int z) const {
    return static_cast<std::size_t>(z) * extent_.height + y;
  }
  template <class Visit>
  void for_each_run(Box box, Visit visit);
  template <class Visit>
  void for_each_neighbour(Place place, Visit visit);

  void free_cells(Cell first, int end);
  void block_cells(Cell first, int end);
  void relabel(Place from, Id island);
  void find_splits(Box around);
  void split(std::vector<Place> reached);

  Id new_island();
  void take_cells(Id island, int count);
  void move(Run& run, Id island);

  Extent extent_;
  /// How far a run reaches sideways into the rows around it.
  int reach_;
  std::vector<std::vector<Run>> rows_;
  std::size_t run_count_ = 0;
  /// By ID.
  std::vector<std::uint64_t> cells_;
  std::vector<Id> vacant_;
};

}  // namespace navbench::detail
