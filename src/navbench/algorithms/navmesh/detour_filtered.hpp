// The search among obstacles. Detour's filter has no virtual members in the usual build, and could
// price only whole polygons if it had. So this is its A*, run on the Pieces of its mesh.
#pragma once

#include <cmath>
#include <vector>

#include "navbench/algorithms/navmesh/detour_pieces.hpp"

namespace navbench::detail {

class FilteredSearch {
 public:
  /// It refers to the mesh until the next call.
  void start(const DetourMesh& mesh, const CostModel& prices, Landing from, Landing to,
             Trace* trace);
  /// Gives `found`, `no_path`, or `limit` if it needs more expansions than these.
  Status advance(std::uint64_t expansions, Trace* trace);
  /// The shortest line through the corridor that was found, from one landing to the other.
  std::vector<Position> line() const;

  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return generated_; }
  std::size_t bytes() const;

 private:
  /// The best way into a piece so far.
  struct Node {
    double g = 0;
    double f = INFINITY;
    Position at{};
    Portal portal{};
    Pieces::Id parent = 0;
    bool is_closed = false;
  };
  struct Entry {
    double f;
    Pieces::Id piece;

    bool operator>(const Entry& other) const { return f > other.f; }
  };

  void expand(Pieces::Id piece, Trace* trace);
  /// Works out the arrival's `f`, and keeps it if that is the piece's least.
  void offer(Pieces::Id piece, Node arrival, Trace* trace);

  Pieces pieces_;
  std::vector<Node> nodes_;
  std::vector<Entry> open_;
  Pieces::Id first_ = 0;
  Pieces::Id last_ = 0;
  Position goal_;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
