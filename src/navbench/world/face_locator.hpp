// Finds the faces of a polygon mesh that hold a point.
#pragma once

#include <cstddef>
#include <vector>

#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {

/// Square buckets, about one for each face, list the faces that reach into them.
class FaceLocator {
 public:
  using Index = PolygonMesh::Index;

  /// It refers to `mesh`.
  explicit FaceLocator(const PolygonMesh& mesh);

  /// Sets `faces` to all that lie within the mesh's `rounding()` of the point, in rising order.
  void find(Position point, std::vector<Index>& faces) const;
  /// Whether an edge of a face lies that near to the point.
  bool touches(Index face, Index edge, Position point) const;

  std::size_t bytes() const { return (first_.size() + listed_.size()) * sizeof(Index); }

 private:
  std::size_t column_of(double x) const;
  std::size_t row_of(double y) const;
  template <class Visit>
  void for_each_bucket(Index face, Visit visit) const;
  bool holds(Index face, Position point) const;

  const PolygonMesh* mesh_;
  PolygonMesh::Bounds bounds_;
  double rounding_;
  double per_unit_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  std::vector<Index> first_;
  std::vector<Index> listed_;
};

}  // namespace navbench::detail
