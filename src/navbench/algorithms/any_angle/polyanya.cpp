#include "navbench/algorithms/any_angle/polyanya.hpp"

#include <algorithm>

#include "navbench/algorithms/any_angle/cones.hpp"
#include "navbench/algorithms/any_angle/min_heap.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail::any_angle {
namespace {

using Kind = TraceEvent::Kind;

class PolyanyaSearcher final : public Searcher {
 public:
  explicit PolyanyaSearcher(const SearchMesh& mesh)
      : mesh_(mesh), goal_faces_(mesh), arrivals_(mesh.corner_count()) {}

  Result search(Query query, const Control& control) override {
    ends_ = mesh_.ends_of(query);
    mesh_.locate(ends_.start, start_);
    mesh_.locate(ends_.goal, goal_);
    goal_faces_.mark(goal_);
    for (const Index corner : reached_) arrivals_[corner].g = INFINITY;
    reached_.clear();
    open_.clear();
    roots_ = {{{start_.at}, 0, none}};
    root_ = 0;
    has_follower_ = false;
    expanded_ = generated_ = 0;
    best_ = {ends_.start == ends_.goal ? 0 : INFINITY, 0};
    trace_ = control.trace;
    count_point(Kind::generate, start_.at, start_.at, 0);
    return resume(control);
  }

  Result resume(const Control& control) override {
    trace_ = control.trace;
    const Status status =
        Slicer(control).run([this](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = expanded_, .generated = generated_};
    if (status != Status::found) return result;
    points_ = {goal_.at};
    for (Index root = best_.root; root != none; root = roots_[root].parent)
      points_.push_back(roots_[root].at);
    std::ranges::reverse(points_);
    mesh_.set_path(result, ends_, points_);
    return result;
  }

  std::size_t scratch_bytes() const override {
    return goal_faces_.bytes() + arrivals_.size() * sizeof(Arrival) + open_.bytes() +
           reached_.capacity() * sizeof(Index) + roots_.capacity() * sizeof(ReachedRoot);
  }

  // As a Watcher, for the root of the node being expanded.
  bool may_cross(const SearchMesh::Edge& edge) const { return edge.leads_to(goal_.rank); }

  void enter(Index edge) {
    if (goal_faces_.has(edge)) reach_goal();
  }

  /// The first cone is held back, as one that turns out to be alone skips the open list.
  void pass(Cone cone) {
    if (is_outrun(cone)) return;
    if (cones_made_++ == 0) {
      follower_ = cone;
    } else {
      push(cone);
    }
  }

  /// Of two equally short ways to a corner, either serves: what only one could turn to, the other
  /// reaches sooner without the corner.
  void see(Index index) {
    const ReachedRoot& root = roots_[root_];
    const SearchMesh::Corner& corner = mesh_.corner(index);
    const double g = root.g + distance(root.at, corner.at);
    Arrival& arrival = arrivals_[index];
    if (g * (1 + 1e-14) >= arrival.g) return;
    if (arrival.g == INFINITY) reached_.push_back(index);
    arrival = {g, root_};
    const Line heading = mesh_.line(root.at, corner.at);
    const Hand hand = corner.hand(heading);
    if (hand == Hand::neither) return;
    // A wall that runs straight on casts no shadow.
    if (hand != Hand::both &&
        heading.side(hand == Hand::left ? corner.last_wall : corner.first_wall) == 0)
      return;
    count_point(Kind::generate, corner.at, root.at, g);
    open_.push(g + distance(corner.at, goal_.at),
               {{Node::corner, index, static_cast<Index>(hand)}, root_});
  }

 private:
  struct ReachedRoot : Root {
    double g;
    Index parent;
  };
  struct Arrival {
    double g = INFINITY;
    Index root = none;
  };
  struct Node {
    /// In place of the cone's edge. Its right is then a corner, and its left a Hand.
    static constexpr Index corner = none;

    Cone cone;
    Index root;
  };

  Status advance(std::uint64_t budget) {
    if (expanded_ == 0 && best_.g > 0) {
      if (budget-- == 0) return Status::limit;
      expand_start();
    }
    for (;; --budget) {
      if (has_follower_) {
        if (budget == 0) return Status::limit;
        expand_cone(follower_);
        continue;
      }
      while (!open_.empty() && is_stale(open_.top())) open_.pop();
      if (open_.empty() || open_.top_key() >= best_.g)
        return best_.g < INFINITY ? Status::found : Status::no_path;
      if (budget == 0) return Status::limit;
      const Node node = open_.top();
      open_.pop();
      root_ = node.root;
      if (node.cone.edge == Node::corner) {
        expand_corner(node.cone.right, static_cast<Hand>(node.cone.left));
      } else {
        expand_cone(node.cone);
      }
    }
  }

  bool is_stale(const Node& node) const {
    return node.cone.edge == Node::corner && arrivals_[node.cone.right].root != node.root;
  }

  void expand_start() {
    count_point(Kind::expand, start_.at, start_.at, 0);
    for (const Foothold& hold : start_.footholds) enter(mesh_.first_edge(hold.face));
    if (best_.g < INFINITY) return;
    // These cones may have different roots, so none is held back.
    cones_made_ = 1;
    for (const Foothold& hold : start_.footholds) {
      if (hold.at != roots_.back().at) roots_.push_back({{hold.at}, 0, none});
      root_ = static_cast<Index>(roots_.size() - 1);
      look_round(mesh_, hold, *this);
    }
  }

  void expand_corner(Index corner, Hand hand) {
    const ReachedRoot root{{mesh_.corner(corner).at, roots_[root_].at}, arrivals_[corner].g, root_};
    root_ = static_cast<Index>(roots_.size());
    roots_.push_back(root);
    count_point(Kind::expand, root.at, root.at, root.g);
    generate([&] { look_behind(mesh_, corner, root, hand, *this); });
  }

  void expand_cone(Cone cone) {
    const ReachedRoot& root = roots_[root_];
    count_cone(Kind::expand, cone);
    has_follower_ = false;
    if (goal_faces_.has(cone.edge) && holds(mesh_, root, cone, goal_faces_.point_in(cone.edge)))
      return reach_goal();
    generate([&] { project(mesh_, root, cone, *this); });
  }

  template <class Look>
  NAVBENCH_ALWAYS_INLINE void generate(Look look) {
    cones_made_ = 0;
    look();
    has_follower_ = cones_made_ == 1;
    if (has_follower_) count_cone(Kind::generate, follower_);
    if (cones_made_ > 1) push(follower_);
  }

  void push(Cone cone) {
    count_cone(Kind::generate, cone);
    open_.push(least_cost(cone), {cone, root_});
  }

  void reach_goal() {
    const ReachedRoot& root = roots_[root_];
    const double g = root.g + distance(root.at, goal_.at);
    if (g >= best_.g) return;
    best_ = {g, root_};
    count_point(Kind::generate, goal_.at, root.at, g);
  }

  /// Whether a corner at an end of its edge has a shorter way to all of the interval. That is so if
  /// it has one to the far end (Xin and Wang, 2009).
  bool is_outrun(Cone cone) const {
    const SearchMesh::Edge& edge = mesh_.edge(cone.edge);
    return is_outrun_from(edge, cone, cone.right) ||
           is_outrun_from(mesh_.edge(edge.next), cone, cone.left);
  }

  bool is_outrun_from(const SearchMesh::Edge& end, Cone cone, Index far_ray) const {
    if (end.corner == none) return false;
    const ReachedRoot& root = roots_[root_];
    const Arrival& arrival = arrivals_[end.corner];
    const double behind = arrival.g * (1 + 1e-12) - root.g;
    if (behind > 0 && behind * behind >= square(end.from - root.at)) return false;
    if (is_edge_on(cone)) return false;
    const Point far = end_of_interval(mesh_, cone, ray_of(mesh_, root, far_ray));
    return behind + distance(end.from, far) < distance(root.at, far) * (1 - 1e-9);
  }

  /// Rounding could put the ends of such an interval anywhere on its edge.
  bool is_edge_on(Cone cone) const {
    const SearchMesh::Edge& edge = mesh_.edge(cone.edge);
    return cross(mesh_.edge(edge.next).from - edge.from, edge.from - roots_[root_].at) <
           1e4 * mesh_.doubt();
  }

  /// Of a path through the interval, were there no more walls.
  double least_cost(Cone cone) const {
    const ReachedRoot& root = roots_[root_];
    const SearchMesh::Edge& edge = mesh_.edge(cone.edge);
    const Point along = mesh_.edge(edge.next).from - edge.from;
    Point goal = goal_.at;
    if (is_edge_on(cone)) return root.g + distance(root.at, goal);
    // A path must come back to a goal on the near side, which is as far as to its mirror image.
    if (const double beyond = cross(along, goal - edge.from); beyond < 0)
      goal = goal + Point{along.y, -along.x} * (2 * beyond / square(along));
    Line ray = ray_of(mesh_, root, cone.right);
    if (cross(ray.head - ray.tail, goal - ray.tail) >= 0) {
      ray = ray_of(mesh_, root, cone.left);
      if (cross(ray.head - ray.tail, goal - ray.tail) <= 0) return root.g + distance(root.at, goal);
    }
    const Point end = end_of_interval(mesh_, cone, ray);
    return root.g + distance(root.at, end) + distance(end, goal);
  }

  void count_point(Kind kind, Point at, Point parent, double g) {
    ++(kind == Kind::expand ? expanded_ : generated_);
    if (trace_ != nullptr) [[unlikely]]
      trace_->push_back(
          {kind, to_position(at), to_position(parent), g, g + distance(at, goal_.at)});
  }

  void count_cone(Kind kind, Cone cone) {
    ++(kind == Kind::expand ? expanded_ : generated_);
    if (trace_ != nullptr) [[unlikely]]
      record(kind, cone);
  }

  NAVBENCH_NOINLINE void record(Kind kind, Cone cone) const {
    TraceEvent& event = trace_->emplace_back(interval_event(kind, mesh_, roots_[root_], cone));
    event.g = roots_[root_].g;
    event.f = least_cost(cone);
  }

  const SearchMesh& mesh_;
  Ends ends_;
  Place start_;
  Place goal_;
  FaceMarks goal_faces_;
  /// By corner: the shortest way to it so far.
  std::vector<Arrival> arrivals_;
  std::vector<Index> reached_;
  /// The same for the goal.
  Arrival best_;
  /// The start, and each corner that has been expanded.
  std::vector<ReachedRoot> roots_;
  Index root_ = 0;
  MinHeap<Node> open_;
  Cone follower_{};
  bool has_follower_ = false;
  Index cones_made_ = 0;
  std::vector<Point> points_;
  Trace* trace_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace

std::unique_ptr<Searcher> make_polyanya_searcher(const SearchMesh& mesh) {
  return std::make_unique<PolyanyaSearcher>(mesh);
}

}  // namespace navbench::detail::any_angle
