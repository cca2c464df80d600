// Detour's mesh for one problem, with the filter that holds its costs.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>

#include "navbench/algorithms/navmesh/navigation_mesh.hpp"

namespace navbench::detail {

using DetourPoint = std::array<float, 3>;

/// The height is dropped.
inline Position in_cells(const float* point) { return {point[0] - 0.5, point[2] - 0.5}; }

class DetourMesh {
 public:
  /// Throws InputError if there are more polygons than Detour can number.
  DetourMesh(Problem problem, NavmeshPlan plan, const ProgressCallback& on_progress);

  const Problem& problem() const { return problem_; }
  NavmeshPlan plan() const { return plan_; }
  const dtNavMesh& mesh() const { return mesh_; }
  const dtQueryFilter& filter() const { return filter_; }
  int polygon_count() const { return polygon_count_; }
  std::size_t bytes() const { return bytes_; }

  std::vector<Polygon> polygons() const;

 private:
  Problem problem_;
  NavmeshPlan plan_;
  dtNavMesh mesh_;
  dtQueryFilter filter_;
  int polygon_count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace navbench::detail
