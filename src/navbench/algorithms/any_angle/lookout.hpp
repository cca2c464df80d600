// Finds the corners that a point sees, and that a straight path from it would graze.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navbench/algorithms/any_angle/cones.hpp"

namespace navbench::detail::any_angle {

/// A corner, with the hand on which a path passes it. A tip has only one, which stands for both.
using Flank = Index;

inline Flank flank_of(const SearchMesh& mesh, Index corner, Hand hand) {
  return 2 * corner + Flank{hand == Hand::right && !mesh.corner(corner).is_tip};
}
inline Index corner_of(Flank flank) { return flank / 2; }
/// That of the same path, run backwards.
inline Flank reversed(const SearchMesh& mesh, Flank flank) {
  return flank ^ Flank { !mesh.corner(corner_of(flank)).is_tip };
}

struct Sighting {
  Flank flank;
  double distance;
};

class Lookout {
 public:
  explicit Lookout(const SearchMesh& mesh) : mesh_(mesh) {}

  /// Whether `from` sees `to`, whose faces are marked. A line that grazes corners on both hands may
  /// be missed.
  bool sees(const Place& from, const Place& to, const FaceMarks& marks);

  /// Begins at one end of a query, and leaves out what does not lead to the other. It refers to
  /// `from`.
  void begin(const Place& from, const Place& towards);
  /// Begins at a corner, in all the directions that leave it on this flank.
  void begin(Flank flank);
  /// Expands at most `budget` intervals, and takes them from it. True once it has seen all.
  bool advance(std::uint64_t& budget, Trace* trace);

  /// A corner may be listed twice.
  std::span<const Sighting> sightings() const { return sightings_; }
  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return expanded_ + cones_.size(); }
  std::size_t bytes() const {
    return cones_.capacity() * sizeof(Cone) + sightings_.capacity() * sizeof(Sighting);
  }

  // As a Watcher.
  bool may_cross(const SearchMesh::Edge& edge) const { return edge.leads_to(towards_); }
  static void enter(Index /*edge*/) {}
  void pass(Cone cone) { cones_.push_back(cone); }
  void see(Index index) {
    const SearchMesh::Corner& corner = mesh_.corner(index);
    const Hand hand = corner.hand(mesh_.line(root_.at, corner.at));
    if (hand != Hand::neither)
      sightings_.push_back({flank_of(mesh_, index, hand), distance(root_.at, corner.at)});
  }

 private:
  bool sees(Foothold from, Point to, const FaceMarks& marks);
  bool expand_cones(std::uint64_t& budget, Trace* trace);
  void reset(Root root, Rank towards);
  void record(TraceEvent::Kind kind, std::size_t first_cone, Trace* trace) const;

  const SearchMesh& mesh_;
  Root root_;
  Rank towards_;
  /// Those that it has yet to look from.
  std::span<const Foothold> footholds_;
  std::vector<Cone> cones_;
  std::vector<Sighting> sightings_;
  std::uint64_t expanded_ = 0;
};

}  // namespace navbench::detail::any_angle
