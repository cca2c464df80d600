#include "navbench/world/convex_faces.hpp"

#include <algorithm>
#include <functional>

namespace navbench::detail::any_angle {
namespace {

Index size_of(const PolygonMesh& mesh, Index face) {
  return mesh.first_edge[face + 1] - mesh.first_edge[face];
}

bool is_convex(const PolygonMesh& mesh, Index face) {
  for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
    const Index next = mesh.next_edge(face, edge);
    if (exact_side(start_of(mesh, edge), start_of(mesh, next),
                   start_of(mesh, mesh.next_edge(face, next))) < 0)
      return false;
  }
  return true;
}

/// Faces as rings of edges, which can be joined.
class Rings {
 public:
  explicit Rings(const PolygonMesh& mesh)
      : mesh_(mesh), doubt_(doubt_of(mesh)), twins_(twins_of(mesh)), links_(twins_.size()) {
    for (Index face = 0; face < mesh.faces(); ++face) {
      for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
        link(edge, mesh.next_edge(face, edge));
    }
  }

  void merge() {
    std::vector<std::pair<double, Index>> inner;
    for (Index edge = 0; edge < twins_.size(); ++edge) {
      if (twins_[edge] < edge) inner.emplace_back(square(at(edge) - at(twins_[edge])), edge);
    }
    std::ranges::sort(inner, std::greater());
    for (const auto& [length, edge] : inner) {
      const Index twin = twins_[edge];
      if (!stays_convex_at_start(edge) || !stays_convex_at_start(twin)) continue;
      link(links_[edge].previous, links_[twin].next);
      link(links_[twin].previous, links_[edge].next);
      links_[edge] = links_[twin] = {};
    }
  }

  /// Faces are numbered depth first, so that neighbours are near in memory.
  PolygonMesh to_mesh() const {
    PolygonMesh made{.vertices = mesh_.vertices};
    std::vector<Index> face_of(links_.size(), none);
    std::vector<Index> waiting;
    for (Index seed = 0; seed < links_.size(); ++seed) {
      if (links_[seed].next != none) waiting.push_back(seed);
      while (!waiting.empty()) {
        Index edge = waiting.back();
        waiting.pop_back();
        if (face_of[edge] != none) continue;
        for (; face_of[edge] == none; edge = links_[edge].next) {
          face_of[edge] = made.faces();
          made.edges.push_back({mesh_.edges[edge].vertex, twins_[edge]});
          if (twins_[edge] != none) waiting.push_back(twins_[edge]);
        }
        made.first_edge.push_back(static_cast<Index>(made.edges.size()));
      }
    }
    for (PolygonMesh::Edge& edge : made.edges) {
      if (edge.neighbour != none) edge.neighbour = face_of[edge.neighbour];
    }
    return made;
  }

 private:
  struct Links {
    Index previous = none;
    Index next = none;
  };

  Point at(Index edge) const { return start_of(mesh_, edge); }

  void link(Index edge, Index next) {
    links_[edge].next = next;
    links_[next].previous = edge;
  }

  bool stays_convex_at_start(Index edge) const {
    const Point before = at(links_[edge].previous);
    const Point after = at(links_[links_[twins_[edge]].next].next);
    const double side = Line{before, at(edge), doubt_}.side(after);
    // In line, it may also double back.
    return side > 0 || (side == 0 && dot(at(edge) - before, after - at(edge)) > 0);
  }

  const PolygonMesh& mesh_;
  double doubt_;
  std::vector<Index> twins_;
  /// Empty for an edge that is gone.
  std::vector<Links> links_;
};

}  // namespace

Point middle_of(const PolygonMesh& mesh, Index face) {
  Point sum;
  for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
    sum = sum + start_of(mesh, edge);
  return sum * (1.0 / size_of(mesh, face));
}

double doubt_of(const PolygonMesh& mesh) {
  const auto [low, high] = mesh.bounds();
  return 1e-15 * square(to_point(high - low));
}

/// Each pair is looked for in the smaller of its faces.
std::vector<Index> twins_of(const PolygonMesh& mesh) {
  std::vector<Index> twins(mesh.edges.size(), none);
  for (Index face = 0; face < mesh.faces(); ++face) {
    for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
      const Index other = mesh.edges[edge].neighbour;
      if (other == none || twins[edge] != none || size_of(mesh, other) > size_of(mesh, face))
        continue;
      Index twin = mesh.first_edge[other];
      while (mesh.edges[twin].vertex != mesh.edges[mesh.next_edge(face, edge)].vertex) ++twin;
      twins[edge] = twin;
      twins[twin] = edge;
    }
  }
  return twins;
}

PolygonMesh without_dents(const PolygonMesh& mesh) {
  std::vector<bool> is_dented(mesh.faces());
  std::vector<Index> new_face(mesh.edges.size());
  for (Index face = 0, count = 0; face < mesh.faces(); ++face) {
    is_dented[face] = !is_convex(mesh, face);
    for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
      new_face[edge] = is_dented[face] || edge + 1 == mesh.first_edge[face + 1] ? count++ : count;
  }
  const std::vector<Index> twins = twins_of(mesh);
  PolygonMesh made{.vertices = mesh.vertices};
  for (Index face = 0; face < mesh.faces(); ++face) {
    const auto middle = static_cast<Index>(made.vertices.size());
    if (is_dented[face]) made.vertices.push_back(to_position(middle_of(mesh, face)));
    const Index end = mesh.first_edge[face + 1];
    for (Index edge = mesh.first_edge[face], before = end - 1; edge < end; before = edge++) {
      const Index next = mesh.next_edge(face, edge);
      made.edges.push_back(
          {mesh.edges[edge].vertex, twins[edge] == none ? none : new_face[twins[edge]]});
      if (is_dented[face]) {
        made.edges.push_back({mesh.edges[next].vertex, new_face[next]});
        made.edges.push_back({middle, new_face[before]});
      }
      if (is_dented[face] || edge + 1 == end)
        made.first_edge.push_back(static_cast<Index>(made.edges.size()));
    }
  }
  return made;
}

PolygonMesh merged(const PolygonMesh& mesh) {
  Rings rings(mesh);
  rings.merge();
  return rings.to_mesh();
}

}  // namespace navbench::detail::any_angle
