// An entry in the any-angle track's form: Dijkstra's search over the corners that see each other.
// It has whichever fault the environment variable FAULT names.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <queue>
#include <string>
#include <vector>

struct xyLoc {
  double x;
  double y;
};

namespace {

using Corner = std::pair<int, int>;

bool has(const std::string& fault) {
  const char* chosen = std::getenv("FAULT");
  return chosen != nullptr && chosen == fault;
}

struct Plane {
  bool is_wall(int x, int y) const {
    return x < 0 || x >= width || y < 0 || y >= height || !bits[y * width + x];
  }
  /// Two walls touch at the top left corner of this cell.
  bool is_pinched(int x, int y) const {
    return (is_wall(x, y) && is_wall(x - 1, y - 1)) || (is_wall(x - 1, y) && is_wall(x, y - 1));
  }
  bool is_bend(int x, int y) const {
    const auto walls = {is_wall(x, y), is_wall(x - 1, y), is_wall(x, y - 1), is_wall(x - 1, y - 1)};
    return std::ranges::count(walls, true) == 1;
  }

  /// The step passes no corner, and does not go left, nor straight up.
  bool is_clear(int x, int y, int right, int down) const {
    if (right == 0) return !is_wall(x, y) || !is_wall(x - 1, y);
    if (down == 0) return !is_wall(x, y) || !is_wall(x, y - 1);
    for (int i = 0; i < right; ++i) {
      const double one = y + 1.0 * down * i / right;
      const double other = y + 1.0 * down * (i + 1) / right;
      for (int row = static_cast<int>(std::min(one, other)); row < std::max(one, other); ++row) {
        if (is_wall(x + i, row)) return false;
      }
    }
    return true;
  }

  bool sees(Corner from, Corner to) const {
    if (to < from) std::swap(from, to);
    const int steps = std::gcd(to.first - from.first, to.second - from.second);
    const int right = (to.first - from.first) / steps;
    const int down = (to.second - from.second) / steps;
    // An endpoint between two walls belongs to the cell below it and to its right.
    if (is_pinched(from.first, from.second) && down < 0) return false;
    if (is_pinched(to.first, to.second) && down >= 0) return false;
    for (auto [x, y] = from; Corner(x, y) != to; x += right, y += down) {
      if (!is_clear(x, y, right, down) || (Corner(x, y) != from && is_pinched(x, y))) return false;
    }
    return true;
  }

  /// From each corner that it reaches, the next on the way to `goal`.
  std::map<Corner, Corner> search(Corner start, Corner goal) const {
    std::vector<Corner> corners = bends;
    corners.push_back(start);
    std::map<Corner, Corner> next;
    std::priority_queue<std::pair<double, std::pair<Corner, Corner>>> open;
    for (open.push({0, {goal, goal}}); !open.empty() && !next.contains(start);) {
      const auto [minus_g, link] = open.top();
      open.pop();
      if (!next.insert(link).second) continue;
      const Corner at = link.first;
      for (const Corner& other : corners) {
        if (next.contains(other) || !sees(at, other)) continue;
        const double length = std::hypot(other.first - at.first, other.second - at.second);
        open.push({minus_g - length, {other, at}});
      }
    }
    return next;
  }

  std::vector<bool> bits;
  int width;
  int height;
  std::vector<Corner> bends{};
  std::map<Corner, Corner> way_on{};
};

Corner corner_of(xyLoc at) { return {static_cast<int>(at.x), static_cast<int>(at.y)}; }

}  // namespace

std::string GetName() { return "corners"; }

void PreprocessMap(const std::vector<bool>& /*bits*/, int /*width*/, int /*height*/,
                   const std::string& /*file*/) {}

void* PrepareForSearch(const std::vector<bool>& bits, int width, int height,
                       const std::string& /*file*/) {
  auto* plane = new Plane{bits, width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (plane->is_bend(x, y)) plane->bends.emplace_back(x, y);
    }
  }
  return plane;
}

// One point a call.
bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path) {
  Plane& plane = *static_cast<Plane*>(data);
  if (corner_of(start) == corner_of(goal)) return true;
  if (path.empty()) {
    plane.way_on = plane.search(corner_of(start), corner_of(goal));
    if (!plane.way_on.contains(corner_of(start))) return true;
    path = {start};
    if (has("strays")) path.insert(path.end(), {{start.x + 0.25, start.y}, start});
    if (has("flies")) path.insert(path.end(), {{1e100, 0}, start});
    if (has("not-a-number")) path.insert(path.end(), {{NAN, 0}, start});
    return false;
  }
  const auto [x, y] = plane.way_on.at(corner_of(path.back()));
  path.push_back({1.0 * x, 1.0 * y});
  return Corner(x, y) == corner_of(goal);
}

#include <navbench/plugin_any_angle.hpp>
