// Dijkstra's search among the cells of a few boxes, a bucket of costs at a time.
//
// On rough ground no processor can predict which steps improve a cell. So a bucket is sifted, then
// expanded, and only then are the improved cells queued, in three loops with no such branch.
#pragma once

#include <span>
#include <vector>

#include "navbench/algorithms/hpa/ground.hpp"
#include "navbench/algorithms/hpa/key_ring.hpp"
#include "navbench/algorithms/hpa/tally.hpp"

namespace navbench::detail::hpa {

class CellSearch {
 public:
  struct Target {
    Cell goal;
    /// Only a path that costs less is wanted, so cells too far from the goal are not expanded.
    double bound = unreached;
    /// No cell of the boxes has a smaller one.
    double least_factor = 0;
  };

  explicit CellSearch(const Ground& ground);
  /// Moves on to a later version of its ground.
  void follow(const Ground& ground) { ground_ = &ground; }

  /// These begin a search, whose boxes must lie in the ground's. `usual_step`, the cost of one,
  /// bears only on its speed.
  void flood(Box box, Cell start, double usual_step, Tally& tally) {
    seek({&box, 1}, start, {}, usual_step, tally);
  }
  void seek(std::span<const Box> boxes, Cell start, Target target, double usual_step, Tally& tally);

  /// False if the tally was spent before the end.
  bool advance(Tally& tally);

  /// Of a flooded cell. `unreached` if there is no way to it.
  double cost_to(Cell cell) const { return costs_[ground_->node(cell)]; }
  /// Whether `seek` has found a path.
  bool has_arrived() const { return cost_to(target_.goal) <= target_.bound; }

  /// Calls `visit(move)` for the moves that lead to a reached cell, from the last to the first.
  template <class Visit>
  void walk_back(Cell cell, Visit visit) const {
    for (Node node = ground_->node(cell); node != start_;) {
      const unsigned move = links_[node] & ~closed;
      visit(move);
      node = ground_->before(node, move);
    }
  }

  std::size_t bytes() const;

 private:
  using Node = Ground::Node;
  static constexpr unsigned closed = 0x80;

  struct Entry {
    double key;
    Node node;
  };
  struct Step {
    Node to;
    std::uint32_t move;
  };

  bool has_target() const { return target_.least_factor > 0; }
  void fill(double cost);
  bool take_batch();
  template <bool has_tolls>
  void expand(std::span<const Node> nodes);
  void queue_improved(Tally& tally);
  void record(TraceEvent::Kind kind, Node node, Node parent, const Tally& tally) const;

  const Ground* ground_;
  /// 0 outside the boxes. No path improves on that, so the search needs no other fence.
  std::vector<double> costs_;
  /// The move that reached each cell, and the bit `closed`.
  std::vector<std::uint8_t> links_;
  std::vector<Box> boxes_;
  Node start_ = 0;
  /// Its bound falls to the cost of the best path so far.
  Target target_;

  KeyRing<Entry> open_;
  std::vector<Entry> bucket_;
  /// Those of the bucket's cells that are worth expanding, and how many of them are done.
  std::vector<Node> batch_;
  std::size_t batch_size_ = 0;
  std::size_t done_ = 0;
  /// The steps from the batch that improved a cell. There is room for all its steps.
  std::vector<Step> improved_;
  std::size_t improved_count_ = 0;
};

}  // namespace navbench::detail::hpa
