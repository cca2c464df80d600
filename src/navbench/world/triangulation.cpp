#include "navbench/world/triangulation.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <utility>

#include "navbench/core/compiler.hpp"
#include "navbench/core/random.hpp"

namespace navbench::detail {
namespace {

using Index = Triangulation::Index;

/// Each round has about four times the points of the last, in Morton order.
std::vector<std::pair<std::uint64_t, Index>> insertion_order(
    std::span<const Triangulation::Point> points) {
  constexpr int bits = 21;
  Random random(1);
  std::vector<std::pair<std::uint64_t, Index>> order(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    std::uint64_t key = std::bit_width(random.next()) / 2;
    for (int bit = bits - 1; bit >= 0; --bit)
      key = key << 2 | (points[i].y >> bit & 1) << 1 | (points[i].x >> bit & 1);
    order[i] = {key, i};
  }
  std::ranges::sort(order);
  return order;
}

class Triangulator : public Triangulation {
 public:
  explicit Triangulator(std::vector<Point> given) : Triangulation{std::move(given), {}} {
    const auto order = insertion_order(points);
    Point high{};
    for (const auto [x, y] : points) high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
    const auto box = static_cast<Index>(points.size());
    points.insert(points.end(), {{-1, -1}, {high.x, -1}, high, {-1, high.y}});
    leaving_.resize(points.size());
    edges.reserve(6 * points.size());
    edges = {{box, none}, {box + 1, none}, {box + 2, 3},
             {box, 2},    {box + 2, none}, {box + 3, none}};
    for (const auto& [key, point] : order) insert(point);
  }

  void add_wall(Index a, Index b) {
    for (auto crossing = edges_across(a, b); !crossing.empty(); crossing.pop_front()) {
      const auto [right, left] = crossing.front();
      const Index edge = find_edge(right, left);
      const Index c = apex(edge);
      const Index d = apex(edges[edge].twin);
      if (!parts(c, d, right, left)) {
        crossing.emplace_back(right, left);
        continue;
      }
      flip(edge);
      if (parts(a, b, c, d)) crossing.emplace_back(c, d);
    }
    const Index edge = find_edge(a, b);
    edges[edge].is_wall = edges[edges[edge].twin].is_wall = true;
  }

  /// Makes it as near to Delaunay as the walls allow.
  void relax() {
    for (Index first = 0; first < edges.size(); ++first) {
      for (doubtful_ = {first}; !doubtful_.empty();) {
        const Index edge = doubtful_.back();
        doubtful_.pop_back();
        if (!should_flip(edge)) continue;
        const Index twin = edges[edge].twin;
        flip(edge);
        doubtful_.insert(doubtful_.end(), {edge, next(edge), twin, next(twin)});
      }
    }
  }

 private:
  Index to(Index edge) const { return edges[next(edge)].from; }
  Index apex(Index edge) const { return edges[previous(edge)].from; }
  /// The next edge anticlockwise that leaves the same point.
  Index rotated(Index edge) const { return edges[previous(edge)].twin; }

  /// Whether c and d lie strictly on different sides of the line through a and b.
  bool parts(Index a, Index b, Index c, Index d) const {
    const auto [least, most] = std::minmax({turn(a, b, c), turn(a, b, d)});
    return least < 0 && most > 0;
  }

  void set(Index edge, Edge value) {
    edges[edge] = value;
    leaving_[value.from] = edge;
    if (value.twin != none) edges[value.twin].twin = edge;
  }

  /// Whether the point across the edge lies inside the circle through its triangle.
  bool should_flip(Index edge) const {
    if (edges[edge].twin == none || edges[edge].is_wall) return false;
    const Index a = edges[edge].from;
    const Index b = to(edge);
    const Index c = apex(edge);
    const Index d = apex(edges[edge].twin);
    const auto lifted = [&](Index point) {
      const std::int64_t x = points[point].x - points[d].x;
      const std::int64_t y = points[point].y - points[d].y;
      return Int128{x * x + y * y};
    };
    return lifted(a) * turn(d, b, c) + lifted(b) * turn(d, c, a) + lifted(c) * turn(d, a, b) > 0;
  }

  /// The new diagonal comes before `edge` and before its old twin, in their triangles.
  void flip(Index edge) {
    const Index twin = edges[edge].twin;
    const Edge before = edges[previous(edge)];
    const Edge before_twin = edges[previous(twin)];
    leaving_[edges[edge].from] = next(twin);
    leaving_[edges[twin].from] = next(edge);
    set(edge, before_twin);
    set(twin, before);
    set(previous(edge), {before.from, previous(twin)});
    set(previous(twin), {before_twin.from, previous(edge)});
  }

  /// An edge of a triangle that holds the point. It walks from the newest triangle.
  Index locate(Index point) const {
    auto edge = static_cast<Index>(edges.size() - 1);
    for (int passed = 0; passed < 3; edge = next(edge), ++passed) {
      if (turn(edges[edge].from, to(edge), point) >= 0) continue;
      edge = edges[edge].twin;
      passed = 0;
    }
    return edge;
  }

  /// A point on an edge makes one flat triangle, whose circle holds all of the other side.
  void insert(Index point) {
    const Index ab = locate(point);
    const Edge bc = edges[next(ab)];
    const Edge ca = edges[previous(ab)];
    const auto second = static_cast<Index>(edges.size());
    const Index third = second + 3;
    edges.resize(edges.size() + 6);
    set(second, bc);
    set(third, ca);
    const std::array outer{ab, second, third};
    for (int i = 0; i < 3; ++i) {
      const Index following = outer[(i + 1) % 3];
      set(previous(following), {point, next(outer[i])});
      set(next(outer[i]), {edges[following].from, previous(following)});
    }
    for (doubtful_.assign(outer.begin(), outer.end()); !doubtful_.empty();) {
      const Index edge = doubtful_.back();
      if (!should_flip(edge)) {
        doubtful_.pop_back();
        continue;
      }
      doubtful_.push_back(next(edges[edge].twin));
      flip(edge);
    }
  }

  /// In either direction. It must exist.
  Index find_edge(Index a, Index b) const {
    // The box's corners have the highest numbers, and their triangles do not go all round.
    if (a > b) std::swap(a, b);
    Index edge = leaving_[a];
    while (to(edge) != b) edge = rotated(edge);
    return edge;
  }

  /// The two ends of each edge that the segment crosses.
  std::deque<std::pair<Index, Index>> edges_across(Index a, Index b) const {
    std::deque<std::pair<Index, Index>> crossing;
    Index edge = leaving_[a];
    for (; turn(a, b, to(edge)) >= 0 || turn(a, b, apex(edge)) <= 0; edge = rotated(edge)) {
      if (to(edge) == b) return crossing;
    }
    for (edge = next(edge);;) {
      crossing.emplace_back(edges[edge].from, to(edge));
      const Index twin = edges[edge].twin;
      if (apex(twin) == b) return crossing;
      edge = turn(a, b, apex(twin)) > 0 ? next(twin) : previous(twin);
    }
  }

  /// For each point, one edge from it.
  std::vector<Index> leaving_;
  std::vector<Index> doubtful_;
};

}  // namespace

Triangulation triangulate(std::vector<Triangulation::Point> points,
                          std::span<const std::array<Index, 2>> walls) {
  Triangulator made(std::move(points));
  for (const auto [a, b] : walls) made.add_wall(a, b);
  made.relax();
  return {std::move(made.points), std::move(made.edges)};
}

}  // namespace navbench::detail
