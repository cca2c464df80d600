// The Validator of a polygon mesh. It finds a point's faces by an index of its own, and follows a
// path through the links that each of its segments touches.
#pragma once

#include <span>
#include <vector>

#include "navbench/validate/plane.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {

class PolygonValidator final : public Validator {
 public:
  /// The mesh must outlive it, and it must outlive all that it gives out.
  explicit PolygonValidator(const PolygonMesh& mesh);

  std::optional<Status> status_of_endpoints(const Rules& rules, Query query) const override;
  /// A path may touch a wall. It passes neither a point where faces merely touch nor a wall of no
  /// thickness, even if it bends there.
  PathCheck check(const Rules& rules, Query query, const Path& path,
                  bool is_over_mesh) const override;
  Reachability reachability(const Rules& rules) const override;
  Tolerance rounding() const override { return {slack_, 1e-9}; }

 private:
  using Index = PolygonMesh::Index;
  using Faces = std::vector<Index>;

  /// A range of these is a tree: the middle one is its root, and each half is a tree.
  struct Node {
    Index face;
    /// Around all the faces of its tree.
    PolygonMesh::Bounds box;
  };

  static void make_tree(std::span<Node> nodes);
  void collect(std::span<const Node> tree, Position point, Faces& faces) const;
  Faces faces_at(Position point) const;
  PlaneSegment segment_of(Index face, Index edge) const;
  bool holds(Index face, Position point, double margin) const;
  /// The faces that a path can be in at the end of `segment`, if it began in one of `faces`.
  Faces follow(const PlaneSegment& segment, Faces faces) const;

  const PolygonMesh* mesh_;
  PolygonMesh::Bounds bounds_;
  /// How far outside a face an endpoint may be, and how far a path may.
  double margin_;
  double slack_;
  std::vector<Node> tree_;
};

}  // namespace navbench::detail
