#include "navbench/algorithms/any_angle/lookout.hpp"

#include <algorithm>

namespace navbench::detail::any_angle {
namespace {

/// Keeps only the cones that hold one point.
struct Aim {
  const SearchMesh& mesh;
  Root root;
  Point target;
  std::vector<Cone>& cones;

  static void see(Index /*corner*/) {}
  static bool may_cross(const SearchMesh::Edge& edge) { return edge.twin != none; }
  void pass(Cone cone) const {
    if (holds(mesh, root, cone, target)) cones.push_back(cone);
  }
};

}  // namespace

void Lookout::reset(Root root, Rank towards) {
  root_ = root;
  towards_ = towards;
  cones_.clear();
  sightings_.clear();
  footholds_ = {};
  expanded_ = 0;
}

bool Lookout::sees(Foothold from, Point to, const FaceMarks& marks) {
  if (marks.has(mesh_.first_edge(from.face))) return true;
  reset({from.at}, {});
  Aim aim{mesh_, root_, to, cones_};
  for (look_round(mesh_, from, aim); !cones_.empty();) {
    const Cone cone = cones_.back();
    if (marks.has(cone.edge) && marks.point_in(cone.edge) == to) return true;
    cones_.pop_back();
    project(mesh_, root_, cone, aim);
  }
  return false;
}

bool Lookout::sees(const Place& from, const Place& to, const FaceMarks& marks) {
  for (std::size_t i = 0; i < to.footholds.size(); ++i) {
    const Point goal = to.footholds[i].at;
    if (i > 0 && goal == to.footholds[i - 1].at) continue;
    if (std::ranges::any_of(from.footholds, [&](Foothold hold) { return sees(hold, goal, marks); }))
      return true;
  }
  return false;
}

void Lookout::begin(const Place& from, const Place& towards) {
  reset({from.at}, towards.rank);
  footholds_ = from.footholds;
}

void Lookout::begin(Flank flank) {
  const SearchMesh::Corner& corner = mesh_.corner(corner_of(flank));
  const bool is_left = flank % 2 == 0;
  // The widest shadow is that of a path which arrives along the other wall.
  reset({corner.at, is_left ? corner.first_wall : corner.last_wall}, {});
  if (corner.is_tip && !is_left) return;
  const Hand hand = is_left ? Hand::left : Hand::right;
  look_behind(mesh_, corner_of(flank), root_, corner.is_tip ? Hand::both : hand, *this);
}

bool Lookout::advance(std::uint64_t& budget, Trace* trace) {
  for (; expand_cones(budget, trace); footholds_ = footholds_.subspan(1)) {
    if (footholds_.empty()) return true;
    root_ = {footholds_[0].at};
    look_round(mesh_, footholds_[0], *this);
    record(TraceEvent::Kind::generate, 0, trace);
  }
  return false;
}

bool Lookout::expand_cones(std::uint64_t& budget, Trace* trace) {
  const Root root = root_;
  std::uint64_t done = 0;
  for (; !cones_.empty() && done < budget; ++done) {
    const std::size_t rest = cones_.size() - 1;
    if (trace != nullptr) [[unlikely]]
      record(TraceEvent::Kind::expand, rest, trace);
    const Cone cone = cones_.back();
    cones_.pop_back();
    project(mesh_, root, cone, *this);
    if (trace != nullptr) [[unlikely]]
      record(TraceEvent::Kind::generate, rest, trace);
  }
  budget -= done;
  expanded_ += done;
  return cones_.empty();
}

void Lookout::record(TraceEvent::Kind kind, std::size_t first_cone, Trace* trace) const {
  if (trace == nullptr) return;
  for (const Cone cone : std::span(cones_).subspan(first_cone))
    trace->push_back(interval_event(kind, mesh_, root_, cone));
}

}  // namespace navbench::detail::any_angle
