#include "navbench/algorithms/any_angle/visibility_graph.hpp"

#include <algorithm>

namespace navbench::detail::any_angle {
namespace {

/// Above 0 if `point` is on the wall's side of a line through the flank's corner.
double towards_wall(Flank flank, const Line& line, Point point) {
  return flank % 2 == 0 ? line.side(point) : -line.side(point);
}

}  // namespace

std::optional<VisibilityGraph> VisibilityGraph::of(const SearchMesh& mesh, std::size_t max_bytes,
                                                   const ProgressCallback& on_progress) {
  VisibilityGraph graph;
  Lookout lookout(mesh);
  const Flank flanks = 2 * mesh.corner_count();
  for (Flank flank = 0; flank < flanks; ++flank) {
    if (flank % 1024 == 0) on_progress(static_cast<double>(flank) / flanks);
    std::uint64_t unlimited = UINT64_MAX;
    lookout.begin(flank);
    lookout.advance(unlimited, nullptr);
    graph.add_arcs(mesh, flank, lookout.sightings());
    if (graph.bytes() > max_bytes) return std::nullopt;
  }
  graph.arcs_.shrink_to_fit();
  for (Flank flank = 0; flank < flanks; ++flank) {
    const Point from = mesh.corner(corner_of(flank)).at;
    for (Index arc = graph.first_[flank]; arc < graph.first_[flank + 1]; ++arc)
      graph.arcs_[arc].onward = graph.count_onward(mesh, from, graph.arcs_[arc].to);
  }
  return graph;
}

void VisibilityGraph::add_arcs(const SearchMesh& mesh, Flank flank,
                               std::span<const Sighting> sightings) {
  for (const auto [to, length] : sightings) arcs_.push_back({to, 0, length});
  const SearchMesh::Corner& corner = mesh.corner(corner_of(flank));
  if (!corner.is_tip) {
    const auto turn = [&](const Arc& a, const Arc& b) {
      return towards_wall(flank, mesh.line(corner.at, mesh.corner(corner_of(b.to)).at),
                          mesh.corner(corner_of(a.to)).at);
    };
    const auto first = arcs_.begin() + first_.back();
    std::sort(first, arcs_.end(), [&](const Arc& a, const Arc& b) {
      const double sharper = turn(a, b);
      return sharper != 0 ? sharper > 0 : a.length < b.length;
    });
    // Two corners at one point, or at the two sides of a wall of no thickness, are in line and yet
    // may not lead to each other. So only a grid, which has neither, leaves out the further ones.
    const auto is_needless = [&](const Arc& a, const Arc& b) {
      return a.to == b.to || (mesh.is_grid() && turn(a, b) == 0);
    };
    arcs_.erase(std::unique(first, arcs_.end(), is_needless), arcs_.end());
  }
  first_.push_back(static_cast<Index>(arcs_.size()));
}

Index VisibilityGraph::count_onward(const SearchMesh& mesh, Point from, Flank flank) const {
  const SearchMesh::Corner& corner = mesh.corner(corner_of(flank));
  const Line heading = mesh.line(from, corner.at);
  const auto arcs = arcs_from(flank);
  const auto end = std::ranges::partition_point(arcs, [&](const Arc& arc) {
    return corner.is_tip || towards_wall(flank, heading, mesh.corner(corner_of(arc.to)).at) >= 0;
  });
  return static_cast<Index>(end - arcs.begin());
}

}  // namespace navbench::detail::any_angle
