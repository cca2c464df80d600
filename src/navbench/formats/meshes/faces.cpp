// Ear clipping (Meisters, "Polygons have ears", 1975). The paper's polygons are simple. These may
// touch themselves, so a corner on an ear's outline blocks it only if an edge leads in from there.
// The order of the cuts decides the shape of a face that is not flat, so map hashes depend on it.
#include "navbench/formats/meshes/faces.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace navbench::detail {
namespace {

using Corners = std::span<const std::uint32_t>;
using FlatPoint = std::array<double, 2>;

/// Twice the area of a triangle, above 0 if it runs anticlockwise.
double turn(FlatPoint a, FlatPoint b, FlatPoint c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

double length(FlatPoint a, FlatPoint b) { return std::hypot(b[0] - a[0], b[1] - a[1]); }

struct FlatBox {
  FlatPoint low{INFINITY, INFINITY};
  FlatPoint high{-INFINITY, -INFINITY};

  void add(FlatPoint point) {
    for (const int axis : {0, 1}) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  }
};

/// By Newell's method.
Position normal_of_face(std::span<const Position> vertices, Corners corners) {
  Position sum;
  Position largest;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Position part =
        front_of({vertices[corners[0]], vertices[corners[i - 1]], vertices[corners[i]]});
    sum = sum + part;
    if (dot(part, part) > dot(largest, largest)) largest = part;
  }
  // The two loops of a figure of eight can cancel.
  return dot(sum, sum) > 1e-20 * dot(largest, largest) ? sum : largest;
}

/// The corners as seen along the axis that is nearest to `normal`, from its front.
std::vector<FlatPoint> flattened(std::span<const Position> vertices, Corners corners,
                                 Position normal) {
  const std::array along{normal.x, normal.y, normal.z};
  int axis = 2;
  for (const int other : {1, 0}) {
    if (std::abs(along[other]) > std::abs(along[axis])) axis = other;
  }
  const int first = along[axis] > 0 ? 1 : 2;
  std::vector<FlatPoint> points;
  points.reserve(corners.size());
  for (const std::uint32_t corner : corners) {
    const auto [x, y, z] = vertices[corner] - vertices[corners[0]];
    const std::array at{x, y, z};
    points.push_back({at[(axis + first) % 3], at[(axis + 3 - first) % 3]});
  }
  return points;
}

/// From the corner at which the quad is concave once it is unfolded, or else from its first.
bool cut_quad(std::span<const Position> vertices, Corners corners, Position normal,
              Triangles& triangles) {
  const auto at = [&](int corner) { return vertices[corners[corner % 4]]; };
  const auto is_concave = [&](int corner) {
    const auto towards = [&](int step) {
      const Position edge = at(corner + step) - at(corner);
      return edge * (1 / std::sqrt(dot(edge, edge)));
    };
    return dot(towards(1) + towards(3), towards(2)) < -1e-6;
  };
  const auto folds = [&](int from) {
    const double slack = 1e-6 * dot(normal, normal);
    return dot(front_of({at(from), at(from + 1), at(from + 2)}), normal) < -slack ||
           dot(front_of({at(from), at(from + 2), at(from + 3)}), normal) < -slack;
  };
  int from = 0;
  while (from < 4 && !is_concave(from)) ++from;
  if (folds(from) && !folds(from + 1)) ++from;
  for (const int step : {1, 2}) {
    triangles.push_back(
        {corners[from % 4], corners[(from + step) % 4], corners[(from + step + 1) % 4]});
  }
  return !folds(from);
}

/// A triangle that might be cut off: a corner, between its two neighbours. Side 0 runs from the
/// first to the corner, and side 2 is the cut.
class Ear {
 public:
  /// What lies within `slack` of a side is on it.
  Ear(std::array<FlatPoint, 3> corners, double slack) : corners_(corners), slack_(slack) {
    for (int side = 0; side < 3; ++side) {
      margins_[side] = slack * length(corners[side], corners[(side + 1) % 3]);
      box_.add(corners[side]);
    }
  }

  double area() const { return turn(corners_[0], corners_[1], corners_[2]); }
  bool is_flat() const { return std::abs(area()) <= std::ranges::max(margins_); }
  /// Whether the outline stands still or doubles back at the corner, if that is flat.
  bool is_spike() const {
    const auto [a, b, c] = corners_;
    return (a[0] - b[0]) * (c[0] - b[0]) + (a[1] - b[1]) * (c[1] - b[1]) >= 0;
  }
  FlatPoint middle() const {
    const auto [a, b, c] = corners_;
    return {(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3};
  }

  /// 1 on the inner side, 0 on it, and -1 outside.
  int side_of(int side, FlatPoint point) const {
    const double height = turn(corners_[side], corners_[(side + 1) % 3], point);
    if (std::abs(height) <= margins_[side]) return 0;
    return height > 0 ? 1 : -1;
  }

  bool touches(const FlatBox& box) const {
    for (const int axis : {0, 1}) {
      if (box.low[axis] > box_.high[axis] + slack_ || box.high[axis] < box_.low[axis] - slack_)
        return false;
    }
    for (int side = 0; side < 3; ++side) {
      const FlatPoint from = corners_[side];
      const FlatPoint to = corners_[(side + 1) % 3];
      const FlatPoint innermost{(to[1] > from[1] ? box.low : box.high)[0],
                                (to[0] > from[0] ? box.high : box.low)[1]};
      if (side_of(side, innermost) < 0) return false;
    }
    return true;
  }

  /// Whether an edge from a point that touches the ear runs through its inside.
  bool is_entered(FlatPoint from, FlatPoint to) const {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int side) {
      return side_of(side, from) > 0 || side_of(side, to) > 0;
    });
  }

 private:
  std::array<FlatPoint, 3> corners_;
  double slack_;
  std::array<double, 3> margins_{};
  FlatBox box_;
};

/// A k-d tree, so that an ear is not held against each of thousands of corners.
class CornerTree {
 public:
  explicit CornerTree(std::span<const FlatPoint> points)
      : points_(points), order_(points.size()), boxes_(points.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    build(0, order_.size());
  }

  const FlatBox& box() const { return boxes_[order_.size() / 2]; }

  /// Whether `test` holds for any corner that touches the ear.
  template <class Test>
  bool any_of(const Ear& ear, const Test& test, std::size_t begin, std::size_t end) const {
    const std::size_t middle = (begin + end) / 2;
    if (begin == end || !ear.touches(boxes_[middle])) return false;
    const FlatPoint point = points_[order_[middle]];
    return (ear.touches({point, point}) && test(order_[middle])) ||
           any_of(ear, test, begin, middle) || any_of(ear, test, middle + 1, end);
  }

 private:
  void build(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    const std::size_t middle = (begin + end) / 2;
    FlatBox& box = boxes_[middle];
    for (std::size_t i = begin; i < end; ++i) box.add(points_[order_[i]]);
    const int axis = box.high[0] - box.low[0] > box.high[1] - box.low[1] ? 0 : 1;
    std::nth_element(
        order_.data() + begin, order_.data() + middle, order_.data() + end,
        [&](std::size_t a, std::size_t b) { return points_[a][axis] < points_[b][axis]; });
    build(begin, middle);
    build(middle + 1, end);
  }

  std::span<const FlatPoint> points_;
  /// The middle of each range is its root, and has its box.
  std::vector<std::size_t> order_;
  std::vector<FlatBox> boxes_;
};

/// What is left of a face. A corner is known by its place in the face.
class Outline {
 public:
  Outline(std::span<const FlatPoint> points, Corners corners, Triangles& triangles)
      : points_(points),
        corners_(corners),
        triangles_(&triangles),
        tree_(points),
        left_(points.size()) {
    for (std::size_t i = 0; i < left_; ++i) {
      links_.push_back({(i + left_ - 1) % left_, (i + 1) % left_});
    }
  }

  /// As `cut_face`. Corners are in line if they are so to within this share of the face's size.
  bool cut(double share) {
    const double size = length(tree_.box().low, tree_.box().high);
    const double slack = share * size;
    for (const Care care : {Care{slack, true}, Care{slack, false}, Care{0, false}}) {
      while (left_ > 3 && cut_ears(care)) continue;
    }
    double folded = 0;
    for (; left_ >= 3; remove(at_)) {
      const Ear ear = ear_at(at_, slack);
      folded += std::max(-ear.area(), 0.0);
      if (ear.area() > 0 || !ear.is_flat()) add_triangle(at_);
    }
    return folded <= slack * size;
  }

 private:
  struct Link {
    std::size_t before;
    std::size_t after;
    bool is_cut = false;
  };

  struct Care {
    double slack;
    /// A cut that passes through a corner would open a crack in a face that is not flat.
    bool avoids_corners;
  };

  Ear ear_at(std::size_t corner, double slack) const {
    return {{points_[links_[corner].before], points_[corner], points_[links_[corner].after]},
            slack};
  }

  /// Goes round and round, but returns to a corner only once it has a new neighbour. Returns
  /// whether any was cut off.
  bool cut_ears(Care care) {
    const std::size_t at_first = left_;
    std::set<std::size_t> untried;
    for (std::size_t corner = at_; untried.insert(corner).second;) corner = links_[corner].after;
    for (std::size_t corner = at_; left_ > 3 && !untried.empty();) {
      const auto next = untried.lower_bound(corner);
      corner = next == untried.end() ? *untried.begin() : *next;
      untried.erase(corner);
      const Ear ear = ear_at(corner, care.slack);
      if (ear.is_flat() ? !ear.is_spike() : ear.area() < 0 || is_blocked(corner, ear, care))
        continue;
      if (ear.area() > 0) add_triangle(corner);
      remove(corner);
      untried.insert({links_[corner].before, links_[corner].after});
    }
    return left_ < at_first;
  }

  bool is_blocked(std::size_t corner, const Ear& ear, Care care) const {
    const auto blocks = [&](std::size_t other) {
      const auto [before, after, is_cut] = links_[other];
      if (is_cut || other == corner || before == corner || after == corner) return false;
      const FlatPoint at = points_[other];
      if (ear.is_entered(at, points_[before]) || ear.is_entered(at, points_[after])) return true;
      const int sides = ear.side_of(0, at) + ear.side_of(1, at);
      // Where the outline comes back along both sides, the ear may lie beside the face.
      if (sides == 0) {
        return ear.side_of(1, points_[before]) == 0 && ear.side_of(0, points_[after]) == 0 &&
               !surrounds(ear.middle());
      }
      return sides == 2 && care.avoids_corners;
    };
    return tree_.any_of(ear, blocks, 0, points_.size());
  }

  bool surrounds(FlatPoint point) const {
    int winding = 0;
    for (std::size_t i = 0, corner = at_; i < left_; ++i, corner = links_[corner].after) {
      const FlatPoint from = points_[corner];
      const FlatPoint to = points_[links_[corner].after];
      const bool rises = to[1] > point[1];
      if (rises != (from[1] > point[1]) && rises == (turn(from, to, point) > 0))
        winding += rises ? 1 : -1;
    }
    return winding > 0;
  }

  void add_triangle(std::size_t corner) {
    const Link& link = links_[corner];
    triangles_->push_back({corners_[link.before], corners_[corner], corners_[link.after]});
  }

  void remove(std::size_t corner) {
    Link& link = links_[corner];
    links_[link.before].after = at_ = link.after;
    links_[link.after].before = link.before;
    link.is_cut = true;
    --left_;
  }

  std::span<const FlatPoint> points_;
  Corners corners_;
  Triangles* triangles_;
  CornerTree tree_;
  std::vector<Link> links_;
  std::size_t left_;
  /// A corner that is left.
  std::size_t at_ = 0;
};

}  // namespace

bool cut_face(std::span<const Position> vertices, Corners corners, Triangles& triangles) {
  if (corners.size() == 3) triangles.push_back({corners[0], corners[1], corners[2]});
  if (corners.size() <= 3) return true;
  const Position normal = normal_of_face(vertices, corners);
  if (corners.size() == 4) return cut_quad(vertices, corners, normal, triangles);
  const std::vector<FlatPoint> points = flattened(vertices, corners, normal);
  const std::size_t before = triangles.size();
  // Files round their coordinates, some coarsely, so an outline that touched itself may cross.
  return std::ranges::any_of(std::array{1e-6, 3e-5, 1e-3}, [&](double share) {
    triangles.resize(before);
    return Outline(points, corners, triangles).cut(share);
  });
}

void cut_strip(Corners corners, Triangles& triangles) {
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    const std::array triangle{corners[i + i % 2], corners[i + 1 - i % 2], corners[i + 2]};
    const auto [a, b, c] = triangle;
    if (a != b && b != c && c != a) triangles.push_back(triangle);
  }
}

}  // namespace navbench::detail
