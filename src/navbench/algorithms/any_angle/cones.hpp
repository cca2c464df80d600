// Carries what a point sees from face to face (Cui, Harabor and Grastien, 2017).
//
// A cone lies between two rays from its root. Each ray passes through a vertex, so no point is ever
// worked out, and every test is exact. A cone includes its rays and always has some width. Nothing
// is lost with those of no width: such a one grazes a corner, and all behind that is seen from
// there.
#pragma once

#include <algorithm>
#include <vector>

#include "navbench/algorithms/any_angle/search_mesh.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail::any_angle {

/// An endpoint, or a corner with the point from which a path came to it.
struct Root {
  Point at;
  Point before{};
};

struct Cone {
  /// A ray that goes straight on from `Root::before`.
  static constexpr Index onward = none;

  /// It enters this edge's face through it.
  Index edge;
  /// The edges whose first vertices the rays pass through.
  Index right;
  Index left;
};

/// What the functions below report to. It may be told of a corner twice.
template <class T>
concept Watcher = requires(T watcher, Index corner, Cone cone, const SearchMesh::Edge& edge) {
  watcher.see(corner);
  { watcher.may_cross(edge) } -> std::same_as<bool>;
  watcher.pass(cone);
};

inline Line ray_of(const SearchMesh& mesh, const Root& root, Index ray) {
  return ray == Cone::onward ? mesh.line(root.before, root.at)
                             : mesh.line(root.at, mesh.edge(ray).from);
}

inline bool holds(const SearchMesh& mesh, const Root& root, Cone cone, Point point) {
  return ray_of(mesh, root, cone.right).side(point) >= 0 &&
         ray_of(mesh, root, cone.left).side(point) <= 0;
}

/// Where a ray of a cone meets the cone's edge, to within rounding.
inline Point end_of_interval(const SearchMesh& mesh, Cone cone, const Line& ray) {
  const SearchMesh::Edge& edge = mesh.edge(cone.edge);
  const Point along = mesh.edge(edge.next).from - edge.from;
  const Point heading = ray.head - ray.tail;
  const double share = cross(ray.tail - edge.from, heading) / cross(along, heading);
  return edge.from + along * (share > 0 ? std::min(share, 1.0) : 0);
}

inline TraceEvent interval_event(TraceEvent::Kind kind, const SearchMesh& mesh, const Root& root,
                                 Cone cone) {
  const Point right = end_of_interval(mesh, cone, ray_of(mesh, root, cone.right));
  const Point left = end_of_interval(mesh, cone, ray_of(mesh, root, cone.left));
  return {.kind = kind,
          .node = to_position((left + right) * 0.5),
          .parent = to_position(root.at),
          .half_span = to_position((left - right) * 0.5)};
}

template <Watcher W>
void see_start_of(const SearchMesh::Edge& edge, W& watcher) {
  if (edge.corner != none) watcher.see(edge.corner);
}

template <Watcher W>
void pass_through(const SearchMesh::Edge& edge, Index right, Index left, W& watcher) {
  if (watcher.may_cross(edge)) watcher.pass({edge.twin, right, left});
}

/// Takes a cone across its face.
template <Watcher W>
NAVBENCH_ALWAYS_INLINE inline void project(const SearchMesh& mesh, const Root& root, Cone cone,
                                           W& watcher) {
  const Line right = ray_of(mesh, root, cone.right);
  const Line left = ray_of(mesh, root, cone.left);
  // The far side of the face runs from right to left, and ends where the cone's own edge begins.
  const SearchMesh::Edge* exit = &mesh.edge(mesh.edge(cone.edge).next);
  for (; exit->next != cone.edge; exit = &mesh.edge(exit->next)) {
    const double side = right.side(mesh.edge(exit->next).from);
    if (side > 0) break;
    if (side == 0) see_start_of(mesh.edge(exit->next), watcher);
  }
  Index ray = cone.right;
  double side = 0;
  for (; exit->next != cone.edge; exit = &mesh.edge(ray)) {
    side = left.side(mesh.edge(exit->next).from);
    if (side >= 0) break;
    pass_through(*exit, ray, exit->next, watcher);
    ray = exit->next;
    see_start_of(mesh.edge(ray), watcher);
  }
  pass_through(*exit, ray, cone.left, watcher);
  for (Index at = exit->next; side == 0 && at != cone.edge;) {
    see_start_of(mesh.edge(at), watcher);
    at = mesh.edge(at).next;
    side = left.side(mesh.edge(at).from);
  }
}

/// All round an endpoint, as far as one face goes.
template <Watcher W>
void look_round(const SearchMesh& mesh, Foothold from, W& watcher) {
  for (Index index = mesh.first_edge(from.face); index < mesh.first_edge(from.face + 1); ++index) {
    const SearchMesh::Edge& edge = mesh.edge(index);
    if (edge.from != from.at) see_start_of(edge, watcher);
    if (mesh.line(edge.from, mesh.edge(edge.next).from).side(from.at) > 0)
      pass_through(edge, index, edge.next, watcher);
  }
}

/// Into the shadow of a corner: from the wall on that hand up to the ray that goes straight on. On
/// both hands, that is all round. It calls `watcher.enter` with an edge of each face on the way.
template <Watcher W>
void look_behind(const SearchMesh& mesh, Index corner, const Root& root, Hand hand, W& watcher) {
  const bool is_clockwise = hand == Hand::left;
  const auto step = is_clockwise ? &SearchMesh::Edge::previous : &SearchMesh::Edge::next;
  const Line onward = ray_of(mesh, root, Cone::onward);
  const auto is_short_of = [&](Index at) {
    if (hand == Hand::both) return 1.0;
    return onward.side(mesh.edge(at).from) * (is_clockwise ? 1 : -1);
  };
  const auto pass = [&](Index from, Index to, Index last_ray) {
    const SearchMesh::Edge& edge = mesh.edge(is_clockwise ? to : from);
    if (mesh.line(edge.from, mesh.edge(edge.next).from).side(root.at) <= 0) return;
    pass_through(edge, is_clockwise ? last_ray : from, is_clockwise ? from : last_ray, watcher);
  };
  Index spoke = is_clockwise ? mesh.corner(corner).last_edge : mesh.corner(corner).first_edge;
  see_start_of(mesh.edge(mesh.edge(spoke).*step), watcher);
  while (spoke != none) {
    watcher.enter(spoke);
    Index from = mesh.edge(spoke).*step;
    for (Index to = mesh.edge(from).*step; to != spoke; from = to, to = mesh.edge(to).*step) {
      if (is_short_of(to) <= 0) {
        pass(from, to, Cone::onward);
        for (; to != spoke && is_short_of(to) == 0; to = mesh.edge(to).*step)
          see_start_of(mesh.edge(to), watcher);
        return;
      }
      pass(from, to, to);
      see_start_of(mesh.edge(to), watcher);
    }
    spoke = mesh.edge(is_clockwise ? spoke : from).twin;
    if (is_clockwise && spoke != none) spoke = mesh.edge(spoke).next;
  }
}

/// Tells by any of its edges whether a face holds a place.
class FaceMarks {
 public:
  explicit FaceMarks(const SearchMesh& mesh) : mesh_(&mesh), marks_(mesh.edge_count()) {}

  /// Takes the place of the last.
  void mark(const Place& place) {
    fill(0);
    footholds_ = place.footholds;
    fill(1);
  }
  bool has(Index edge) const { return marks_[edge] != 0; }
  /// The face must hold the place.
  Point point_in(Index edge) const {
    const auto is_its_face = [&](const Foothold& hold) {
      return edge >= mesh_->first_edge(hold.face) && edge < mesh_->first_edge(hold.face + 1);
    };
    return std::ranges::find_if(footholds_, is_its_face)->at;
  }
  std::size_t bytes() const { return marks_.size(); }

 private:
  void fill(std::uint8_t mark) {
    for (const auto& [face, at] : footholds_)
      std::fill(marks_.begin() + mesh_->first_edge(face),
                marks_.begin() + mesh_->first_edge(face + 1), mark);
  }

  const SearchMesh* mesh_;
  std::vector<Foothold> footholds_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace navbench::detail::any_angle
