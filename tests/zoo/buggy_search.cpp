#include "zoo/buggy_search.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <queue>

#include "navbench/planner/octile_only.hpp"
#include "navbench/validate/segment_walk.hpp"

namespace navbench::test {
namespace {

using namespace detail;
using enum Bug;

class BuggySearch final : public Planner, public Searcher {
 public:
  BuggySearch(World world, Bug bug)
      : world_(std::move(world)),
        bug_(bug),
        width_(world_.extent().width),
        nodes_(world_.extent().cells()) {}

  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<BuggySearch>(world_, bug_);
  }
  Preparation preparation() const override { return {}; }
  std::size_t scratch_bytes() const override { return 0; }

  Result search(Query query, const Control& /*control*/) override {
    if (bug_ == caches_by_the_start_alone && cache_.contains(query.start))
      return cache_[query.start];
    ++searches_;
    if (bug_ == fails_its_first_query && searches_ == 1) return {.status = Status::no_path};
    if (bug_ == fails_from_a_cell_to_itself && query.start == query.goal)
      return {.status = Status::no_path};
    const int end = flood(query);
    if (end < 0) return {.status = Status::no_path};
    return cache_[query.start] = answer(number_of(query.start), end);
  }

 private:
  struct Node {
    double g = 0;
    int parent = 0;
    unsigned stamp = 0;
    bool is_closed = false;
  };

  int number_of(Cell cell) const { return cell.y * width_ + cell.x; }
  Cell cell_of(int number) const { return {number % width_, number / width_}; }
  double diagonal() const { return bug_ == steps_of_10_and_14 ? 1.4 : std::numbers::sqrt2; }
  unsigned stamp() const { return bug_ == has_an_8_bit_search_stamp ? searches_ % 256 : searches_; }

  bool is_free(Cell cell) const {
    if (bug_ == has_256_columns && cell.x >= 256) return false;
    if (bug_ == swaps_width_and_height && !world_.extent().contains({cell.y, cell.x})) return false;
    if (bug_ == wraps_round_the_edge && number_of(cell) >= 0) cell = cell_of(number_of(cell));
    return world_.is_free(cell, {});
  }

  bool may_step(Cell from, Cell to) const {
    const int sides = (is_free({from.x, to.y}) ? 1 : 0) + (is_free({to.x, from.y}) ? 1 : 0);
    return is_free(to) && sides >= (bug_ == cuts_corners             ? 0
                                    : bug_ == squeezes_past_one_wall ? 1
                                                                     : 2);
  }

  double estimate(Cell from, Cell goal) const {
    const int dx = std::abs(from.x - goal.x);
    const int dy = std::abs(from.y - goal.y);
    if (bug_ == manhattan_heuristic) return dx + dy;
    if (bug_ == stops_when_the_goal_is_generated) return 0;
    return (bug_ == heuristic_one_percent_high ? 1.01 : 1) *
           (std::max(dx, dy) + (diagonal() - 1) * std::min(dx, dy));
  }

  /// Returns the node at which the path ends, or -1.
  int flood(Query query) {
    const int start = number_of(query.start);
    const int goal = number_of(query.goal);
    std::priority_queue<std::pair<double, int>> open;
    nodes_[start] = {0, start, stamp()};
    open.emplace(0, start);
    int last = start;
    for (int expanded = 0; !open.empty();) {
      const int at = open.top().second;
      open.pop();
      if (at == goal) return goal;
      if (std::exchange(nodes_[at].is_closed, true)) continue;
      if (++expanded > 1000 && bug_ == caps_nodes_at_1000) return -1;
      last = at;
      for (int move = 0; move < 9; ++move) {
        const Cell step{move % 3 - 1, move / 3 - 1};
        if (!may_step(cell_of(at), cell_of(at) + step)) continue;
        const int next =
            number_of(cell_of(at) + step) % (bug_ == has_16_bit_node_numbers ? 65'536 : INT32_MAX);
        const double g = nodes_[at].g + (step.x * step.y != 0 ? diagonal() : 1);
        Node& node = nodes_[next];
        // In hundredths, 65,535 also stands for "not reached".
        if (bug_ == has_16_bit_costs && 100 * g >= 65'535) continue;
        if (node.stamp == stamp() && (node.is_closed || bug_ == never_lowers_a_cost || node.g <= g))
          continue;
        node = {g, at, stamp()};
        if (next == goal && bug_ == stops_when_the_goal_is_generated) return goal;
        open.emplace(-g - estimate(cell_of(next), query.goal), next);
      }
    }
    return bug_ == goes_to_the_nearest_cell_if_cut_off ? last : -1;
  }

  Result answer(int start, int end) const {
    std::vector<Position> points;
    for (int at = end; at != start; at = nodes_[at].parent)
      points.push_back(centre_of(cell_of(at)));
    if (bug_ != leaves_out_the_start) points.push_back(centre_of(cell_of(start)));
    if (bug_ == has_a_path_buffer_of_1024 && points.size() > 1024) points.resize(1024);
    if (bug_ != gives_the_path_backwards) std::ranges::reverse(points);
    const Path path{PathKind::grid_moves, std::move(points)};
    const auto steps = static_cast<double>(path.points.size()) - 1;
    return {.status = Status::found,
            .cost = bug_ == counts_steps_as_the_cost ? steps : path.length(),
            .path = path};
  }

  World world_;
  Bug bug_;
  int width_;
  std::vector<Node> nodes_;
  unsigned searches_ = 0;
  std::map<Cell, Result> cache_;
};

class BuggyAngles final : public Planner, public Searcher {
 public:
  BuggyAngles(Problem problem, AngleBug bug) : problem_(std::move(problem)), bug_(bug), points_(2) {
    const Extent extent = problem_.world().extent();
    for_each_cell({{1, 1}, {extent.width - 1, extent.height - 1}}, [&](Cell cell) {
      const Point corner = corner_of(cell);
      const auto& free = corner.cells;
      const bool is_pinch = free.size() == 2 && free[0].x != free[1].x && free[0].y != free[1].y;
      if (is_pinch && bug_ == AngleBug::squeezes_between_touching_cells) points_.push_back(corner);
      if (free.size() != 3) return;
      if (bug_ != AngleBug::turns_at_the_centres_of_cells) return points_.push_back(corner);
      for (const Cell near : free) points_.push_back({centre_of(near), {near}});
    });
  }

  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<BuggyAngles>(problem_, bug_);
  }
  Preparation preparation() const override { return {}; }
  std::size_t scratch_bytes() const override { return 0; }

  Result search(Query query, const Control& /*control*/) override {
    points_[0] = endpoint(query.start, AngleBug::leaves_a_touching_corner_on_the_wrong_side);
    points_[1] = endpoint(query.goal, AngleBug::reaches_a_touching_corner_from_the_wrong_side);
    const double weight = bug_ == AngleBug::heuristic_one_percent_high ? 1.01 : 1;
    std::map<std::size_t, std::pair<double, std::size_t>> reached{{0, {0, 0}}};
    std::priority_queue<std::pair<double, std::size_t>> open;
    for (open.emplace(0, 0); !open.empty() && open.top().second != 1;) {
      const std::size_t at = open.top().second;
      open.pop();
      for (std::size_t next = 1; next < points_.size(); ++next) {
        const double g = reached[at].first + distance(points_[at].at, points_[next].at);
        if (reached.contains(next) &&
            (bug_ == AngleBug::never_lowers_a_cost || reached[next].first <= g))
          continue;
        if (!sees(points_[at], points_[next])) continue;
        reached[next] = {g, at};
        open.emplace(-g - weight * distance(points_[next].at, points_[1].at), next);
      }
    }
    if (open.empty()) return {.status = Status::no_path};
    Path path{PathKind::free_segments, {points_[0].at}};
    for (std::size_t at = 1; at != 0; at = reached[at].second)
      path.points.insert(path.points.begin() + 1, points_[at].at);
    return {.status = Status::found, .cost = path.length(), .path = path};
  }

 private:
  struct Point {
    Position at;
    /// Those that a path there may be in.
    std::vector<Cell> cells;
  };

  Point corner_of(Cell cell) const {
    Point corner{centre_of(cell) - Position{0.5, 0.5}, {}};
    for_each_cell({cell - Cell{1, 1}, cell}, [&](Cell near) {
      if (problem_.world().is_free(near, {})) corner.cells.push_back(near);
    });
    return corner;
  }

  Point endpoint(Cell cell, AngleBug takes_every_side) const {
    if (problem_.rules.endpoints == Endpoints::centres) return {centre_of(cell), {cell}};
    return bug_ == takes_every_side ? corner_of(cell) : Point{corner_of(cell).at, {cell}};
  }

  bool sees(const Point& from, const Point& to) const {
    const bool is_on_a_grid_line = (from.at.x == to.at.x && std::floor(to.at.x) != to.at.x) ||
                                   (from.at.y == to.at.y && std::floor(to.at.y) != to.at.y);
    if (bug_ == AngleBug::cannot_see_along_a_wall && is_on_a_grid_line && from.cells.size() == 3 &&
        to.cells.size() == 3)
      return false;
    return std::ranges::any_of(from.cells, [&](Cell first) {
      SegmentWalk walk(problem_.world(), problem_.rules, from.at, first);
      return !walk.go_to(to.at) &&
             std::ranges::any_of(to.cells, [&](Cell last) { return walk.is_in(last); });
    });
  }

  Problem problem_;
  AngleBug bug_;
  /// The start, the goal and then the turning points.
  std::vector<Point> points_;
};

}  // namespace

Algorithm buggy_search(AngleBug bug) {
  return {
      .name = "buggy",
      .on_voxels = false,
      .honours = {"endpoints"},
      .refuses = refuse_all_but_octile,
      .claims = [](const Rules&, const Options&) { return Claims{.metric = Metric::euclidean}; },
      .prepare =
          [bug](const Problem& problem, const Options&, const ProgressCallback&) {
            return std::make_unique<BuggyAngles>(problem, bug);
          }};
}

Algorithm buggy_search(Bug bug) {
  return {.name = "buggy",
          .on_voxels = false,
          .refuses = refuse_all_but_octile,
          .claims = [](const Rules&, const Options&) { return Claims(); },
          .prepare =
              [bug](const Problem& problem, const Options&, const ProgressCallback&) {
                return std::make_unique<BuggySearch>(problem.world(), bug);
              }};
}

}  // namespace navbench::test
