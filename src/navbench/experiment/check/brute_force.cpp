#include "navbench/experiment/check/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "navbench/algorithms/registry.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {
namespace {

struct Waypoint {
  Position at;
  /// On a grid, the free cell that it belongs to.
  Cell cell{};
};

/// Those at which one of the four cells is blocked.
std::vector<Waypoint> corners_of(const World& grid, const Terrain& terrain) {
  std::vector<Waypoint> corners;
  for_each_cell({{1, 1}, {grid.extent().width - 1, grid.extent().height - 1}}, [&](Cell cell) {
    int walls = 0;
    for_each_cell({cell - Cell{1, 1}, cell},
                  [&](Cell near) { walls += grid.is_free(near, terrain) ? 0 : 1; });
    if (walls != 1) return;
    corners.push_back({centre_of(cell) - Position{0.5, 0.5},
                       grid.is_free(cell, terrain) ? cell : cell - Cell{1}});
  });
  return corners;
}

/// Those at which one wall begins.
std::vector<Waypoint> corners_of(const PolygonMesh& mesh) {
  std::map<std::pair<double, double>, int> walls;
  for (const auto [vertex, neighbour] : mesh.edges) {
    if (neighbour == PolygonMesh::wall) ++walls[{mesh.vertices[vertex].x, mesh.vertices[vertex].y}];
  }
  std::vector<Waypoint> corners;
  for (const auto& [at, count] : walls) {
    if (count == 1) corners.push_back({{at.first, at.second}});
  }
  return corners;
}

std::vector<Waypoint> turning_points(const Problem& problem) {
  const PolygonMesh* mesh = problem.map->polygons();
  return mesh != nullptr ? corners_of(*mesh) : corners_of(problem.world(), problem.rules.terrain);
}

class BruteForce final : public Planner, public Searcher {
 public:
  explicit BruteForce(Problem problem) : problem_(std::move(problem)), points_(2) {
    std::ranges::copy(turning_points(problem_), std::back_inserter(points_));
    sight_.resize(points_.size() * points_.size());
  }

  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<BruteForce>(problem_);
  }
  Preparation preparation() const override { return {}; }
  std::size_t scratch_bytes() const override { return 0; }

  Result search(Query query, const Control& /*control*/) override {
    const Ends ends = ends_of(query, problem_.rules);
    points_[start] = {ends.start, query.start};
    points_[goal] = {ends.goal, query.goal};
    std::vector<double> cost(points_.size(), INFINITY);
    std::vector<double> waiting = cost;
    std::vector<std::size_t> parent(points_.size());
    cost[start] = 0;
    for (std::size_t at = start; at != goal;) {
      for (std::size_t next = goal; next < points_.size(); ++next) {
        const double sum = cost[at] + distance(points_[at].at, points_[next].at);
        if (sum >= std::min(cost[next], cost[goal]) || !sees(at, next)) continue;
        waiting[next] = cost[next] = sum;
        parent[next] = at;
      }
      at = std::ranges::min_element(waiting) - waiting.begin();
      if (std::isinf(std::exchange(waiting[at], INFINITY))) return {.status = Status::no_path};
    }
    Path path{PathKind::free_segments, {ends.start}};
    for (std::size_t at = goal; at != start; at = parent[at])
      path.points.insert(path.points.begin() + 1, points_[at].at);
    return {.status = Status::found, .cost = cost[goal], .path = std::move(path)};
  }

 private:
  static constexpr std::size_t start = 0;
  static constexpr std::size_t goal = 1;

  bool sees(std::size_t from, std::size_t to) {
    std::optional<bool>& known = sight_[std::min(from, to) * points_.size() + std::max(from, to)];
    if (known && std::min(from, to) > goal) return *known;
    const auto [a, b] = std::pair(points_[from], points_[to]);
    const Path segment{PathKind::free_segments, {a.at, b.at}};
    return known.emplace(
        problem_.map->validator()
            .check(problem_.rules, {a.cell, b.cell, Ends{a.at, b.at}}, segment, false)
            .is_legal());
  }

  Problem problem_;
  /// The query's two ends, and then the corners.
  std::vector<Waypoint> points_;
  /// For each pair of corners that has been looked at.
  std::vector<std::optional<bool>> sight_;
};

Choice make_choice() {
  constexpr const char* name = "brute force";
  Registry registry;
  registry.add(
      {.name = name,
       .on_voxels = false,
       .on_polygons = true,
       .honours = {"endpoints"},
       .claims = [](const Rules&, const Options&) { return Claims{.metric = Metric::euclidean}; },
       .prepare = [](const Problem& problem, const Options&,
                     const ProgressCallback&) { return std::make_unique<BruteForce>(problem); }});
  return registry.choose(name);
}

}  // namespace

std::size_t count_turning_points(const Problem& problem) { return turning_points(problem).size(); }

const Choice& brute_force() {
  static const Choice choice = make_choice();
  return choice;
}

}  // namespace navbench::detail
