#include "navbench/algorithms/subgoal_ch/subgoal_graph.hpp"

#include <iterator>
#include <numbers>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {
namespace {

bool is_before_on_curve(GridSpot a, GridSpot b) {
  const int x = a.x ^ b.x;
  const int y = a.y ^ b.y;
  return y < x && y < (x ^ y) ? a.x < b.x : a.y < b.y;
}

/// Reads spots as their centres, so that a vector of those is written once and not first zeroed.
struct Centres {
  using iterator_category = std::forward_iterator_tag;
  using value_type = Position;
  using difference_type = std::ptrdiff_t;
  using pointer = const Position*;
  using reference = Position;

  Position operator*() const { return centre_of(at->cell()); }
  Centres& operator++() {
    ++at;
    return *this;
  }
  Centres operator++(int) { return {at++}; }
  bool operator==(const Centres&) const = default;

  const GridSpot* at = nullptr;
};

/// `points` has room for two for each stop.
NAVBENCH_CLONED void write_path(Result& result, std::span<const GridSpot> stops, GridSpot* points) {
  GridSpot* next = points;
  std::int64_t diagonal_steps = 0;
  std::int64_t all_steps = 0;
  GridSpot from = stops.front();
  *next++ = from;
  for (const GridSpot to : stops.subspan(1)) {
    const int x = to.x - from.x;
    const int y = to.y - from.y;
    const int longer = std::max(std::abs(x), std::abs(y));
    const int shorter = std::abs(x) + std::abs(y) - longer;
    // The bend is kept only if the route has both its parts.
    *next = {from.x + std::max(-shorter, std::min(x, shorter)),
             from.y + std::max(-shorter, std::min(y, shorter))};
    next += static_cast<int>(shorter > 0) & static_cast<int>(shorter < longer);
    *next++ = to;
    diagonal_steps += shorter;
    all_steps += longer;
    from = to;
  }
  result.path.points = std::vector<Position>(Centres{points}, Centres{next});
  result.cost = static_cast<double>(all_steps - diagonal_steps) +
                static_cast<double>(diagonal_steps) * std::numbers::sqrt2;
}

}  // namespace

std::vector<Hierarchy::Node> number_cells(Extent extent, std::span<const GridSpot> spots) {
  std::vector<Hierarchy::Node> nodes(extent.cells());
  for (Hierarchy::Node node = 0; node < spots.size(); ++node)
    nodes[static_cast<std::size_t>(spots[node].y) * extent.width + spots[node].x] = node;
  return nodes;
}

SubgoalGraph::SubgoalGraph(const Subgoals& subgoals, const ProgressCallback& on_progress) {
  const std::vector<Cell> cells = subgoals.list();
  spots.resize(cells.size());
  std::ranges::transform(cells, spots.begin(), GridSpot::of);
  std::ranges::sort(spots, is_before_on_curve);
  const std::size_t width = subgoals.extent().width;
  const std::vector<Hierarchy::Node> nodes = number_cells(subgoals.extent(), spots);
  edges.resize(spots.size());
  for (std::size_t from = 0; from < spots.size(); ++from) {
    if (from % 1024 == 0) on_progress(0);
    subgoals.for_each_direct(spots[from].cell(), /*is_passing=*/true, [&](Cell to) {
      edges[from].push_back(
          {nodes[to.y * width + to.x], octile_cost(spots[from], GridSpot::of(to))});
    });
  }
}

void PathWriter::write(Result& result, Query query, std::span<const Hierarchy::Node> nodes,
                       const GridSpot* spots) {
  const std::size_t count = nodes.size() + 2;
  if (stops_.size() < count) {
    stops_.resize(2 * count);
    points_.resize(4 * count);
  }
  stops_[0] = GridSpot::of(query.start);
  std::ranges::transform(nodes, stops_.begin() + 1, [spots](auto node) { return spots[node]; });
  stops_[count - 1] = GridSpot::of(query.goal);
  write_path(result, std::span(stops_).first(count), points_.data());
}

}  // namespace navbench::detail
