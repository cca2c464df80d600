#include "navbench/render/panel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "navbench/core/boxes.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

/// Shorter or more links than these only blot out the cells.
constexpr double min_link_pixels = 10;
constexpr std::size_t max_links = 4000;
constexpr std::size_t max_dots = 20'000;
/// More cones than these would be hidden by their sides, by links and by large dots.
constexpr std::ptrdiff_t most_outlined_cones = 150;

bool is_expansion(const TraceEvent& event) { return event.kind == TraceEvent::Kind::expand; }

/// Jump points and octree leaves are too far apart to be seen as single cells.
bool is_sparse(const Trace& trace) {
  double excess = 0;
  for (const TraceEvent& event : trace) {
    if (event.node == event.parent) continue;
    const auto [x, y, z] = event.node - event.parent;
    excess += std::max({std::abs(x), std::abs(y), std::abs(z)}) - 1;
  }
  return excess > 0;
}

std::shared_ptr<const BitRows> free_cells(const World& world, const Rules& rules) {
  return std::make_shared<const BitRows>(passable_world(world, rules), rules.terrain);
}

}  // namespace

std::vector<Stroke> endpoint_mark(Spot spot, double width, bool is_goal) {
  std::vector<Stroke> discs{{{spot}, palette::mark, width}, {{spot}, white, 0.72 * width}};
  if (is_goal) discs.push_back({{spot}, palette::mark, 0.4 * width});
  return discs;
}

/// Visits the free cells in view, or the blocked ones, which in voxels are few.
template <class Visit>
void Panel::for_each_cell(bool free, Visit visit) const {
  const auto [low, high] = view_.box(free_->extent());
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      const auto row = free_->row(y, z);
      for (int word = low.x / BitRows::word_bits; word <= high.x / BitRows::word_bits; ++word) {
        for (auto bits = free ? row[word] : ~row[word]; bits != 0; bits &= bits - 1) {
          const int x = word * BitRows::word_bits + std::countr_zero(bits);
          if (x >= low.x && x <= high.x) visit(Cell{x, y, z});
        }
      }
    }
  }
}

Panel::Panel(const World& world, const Rules& rules, View view, int size)
    : free_(free_cells(world, {.terrain = rules.terrain, .cost_array = rules.cost_array})),
      cut_corners_(rules.cut_corners),
      endpoints_(rules.endpoints),
      footprint_(rules.footprint),
      view_(view),
      frame_(world.extent(), view, size),
      tiles_(frame_.blank()) {
  std::vector<std::uint32_t> blocked(tiles_.colours.size());
  for_each_cell(/*free=*/false, [&](Cell cell) { ++blocked[frame_.tile(centre_of(cell))]; });
  const double most = std::max<double>(std::ranges::max(blocked), 1);
  for (std::size_t tile = 0; tile < blocked.size(); ++tile) {
    tiles_.colours[tile] =
        mixed(white, palette::wall, palette::stepped(std::sqrt(blocked[tile] / most)));
  }
  draw_heights(world);
  draw_costs(world, rules);
  for (const Obstacle& obstacle : rules.obstacles) draw_obstacle(obstacle);
  if (!closes_free_cells({.radius = rules.radius, .footprint = rules.footprint})) return;
  free_ = free_cells(world, rules);
  if (world.dimensions() == 3 && !view.layer) return;
  marks_.tight = true;
  for_each_cell(/*free=*/false, [&](Cell cell) {
    const std::size_t tile = frame_.tile(centre_of(cell));
    if (blocked[tile] == 0) tiles_.colours[tile] = palette::tight;
  });
}

std::vector<Colour> Panel::island_colours(const std::vector<double>& sizes) {
  std::vector<std::size_t> by_size(sizes.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::sort(by_size, [&sizes](std::size_t a, std::size_t b) {
    return sizes[a] != sizes[b] ? sizes[a] > sizes[b] : a < b;
  });
  std::vector<Colour> colours(sizes.size());
  for (std::size_t rank = 0; rank < by_size.size(); ++rank)
    colours[by_size[rank]] = palette::island(rank);
  return colours;
}

std::size_t Panel::draw_islands() {
  const Islands islands(*free_, cut_corners_);
  std::vector<double> cells(islands.count());
  for_each_cell(/*free=*/true, [&](Cell cell) { ++cells[*islands.id(cell)]; });
  const std::vector<Colour> colours = island_colours(cells);
  for_each_cell(/*free=*/true, [&](Cell cell) {
    tiles_.colours[frame_.tile(centre_of(cell))] = colours[*islands.id(cell)];
  });
  return cells.size() - std::ranges::count(cells, 0.0);
}

void Panel::draw_search(Query query, const Result& result, const Trace& trace) {
  const bool are_few = std::ranges::count_if(trace, [](const TraceEvent& event) {
                         return is_expansion(event) && is_interval(event);
                       }) <= most_outlined_cones;
  draw_intervals(trace, are_few);
  if (are_few) draw_links(trace);
  draw_nodes(trace, are_few ? 6 : 3);
  draw_path(result.path);
  const Query ends = result.snapped.value_or(query);
  if (ends.points) {
    draw_endpoint(ends.points->start, /*is_goal=*/false);
    draw_endpoint(ends.points->goal, /*is_goal=*/true);
    return;
  }
  draw_endpoint(ends.start, /*is_goal=*/false);
  draw_goal(ends.goal);
}

void Panel::draw_endpoint(Cell cell, bool is_goal) {
  if (!free_->extent().contains(cell)) return;
  if (footprint_.cells() > 1) draw_footprint(cell);
  draw_endpoint(ends_of({cell, cell}, {.endpoints = endpoints_}).start, is_goal);
}

void Panel::draw_endpoint(Position point, bool is_goal) {
  if (!frame_.shows(point)) return;
  const double width = std::clamp(0.8 * frame_.cell_pixels(), 16.0, 32.0);
  std::ranges::move(endpoint_mark(frame_.spot(point), width, is_goal),
                    std::back_inserter(strokes_));
}

void Panel::draw_footprint(Cell position) {
  marks_.footprint = true;
  const Box box = clipped(box_of(footprint_, position), free_->extent());
  const Position half{0.5, 0.5, 0.5};
  const Spot low = frame_.spot(centre_of(box.low) - half);
  const Spot high = frame_.spot(centre_of(box.high) + half);
  strokes_.push_back({{low, {high.x, low.y}, high, {low.x, high.y}, low}, palette::mark, 1.5});
}

void Panel::draw_towers(const std::vector<Box>& towers, const std::vector<Cell>& forbidden,
                        const std::vector<Cell>& waypoints) {
  marks_.route = true;
  marks_.towers = !towers.empty();
  for (const Box tower : towers) {
    detail::for_each_cell(
        tower, [&](Cell cell) { tiles_.colours[frame_.tile(centre_of(cell))] = palette::tower; });
  }
  for (const Cell cell : forbidden)
    tiles_.colours[frame_.tile(centre_of(cell))] = palette::forbidden;
  const double width = std::clamp(0.6 * frame_.cell_pixels(), 12.0, 32.0);
  for (const Cell cell : waypoints) {
    std::ranges::move(endpoint_mark(frame_.spot(centre_of(cell)), width, /*is_goal=*/false),
                      std::back_inserter(strokes_));
  }
}

void Panel::draw_links(const Trace& trace) {
  std::map<std::tuple<double, double, double>, Stroke> last_links;
  for (const TraceEvent& event : trace) {
    const Position node = event.node;
    if (node == event.parent || is_interval(event) || !view_.holds(node)) continue;
    const Spot from = frame_.spot(event.parent);
    const Spot to = frame_.spot(node);
    const std::tuple key{node.x, node.y, node.z};
    last_links.erase(key);
    if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) < min_link_pixels) continue;
    last_links.emplace(key, Stroke{{from, to}, palette::link, 0.8});
    if (last_links.size() > max_links) return;
  }
  for (auto& [node, link] : last_links) strokes_.push_back(std::move(link));
}

void Panel::draw_nodes(const Trace& trace, double dot_width) {
  // The nodes of a search on a mesh are corners, which lie in no one cell.
  const bool as_dots = marks_.mesh_links || (trace.size() <= max_dots && is_sparse(trace));
  const auto paint = [&](const TraceEvent& event, Colour colour) {
    const Position node = event.node;
    if (is_interval(event) || !view_.holds(node)) return;
    if (!as_dots) {
      const std::size_t tile = frame_.tile(node);
      tiles_.colours[tile] = dearness_.empty() ? colour : palette::shaded(colour, dearness_[tile]);
      return;
    }
    strokes_.push_back(stroke({node}, palette::link, dot_width + 1));
    strokes_.push_back(stroke({node}, colour, dot_width));
  };
  // Expansions go on top, which leaves the frontier showing.
  for (const TraceEvent& event : trace) {
    if (!is_expansion(event)) paint(event, palette::frontier);
  }
  for_each_expansion(trace, paint);
}

void Panel::for_each_expansion(const Trace& trace,
                               const std::function<void(const TraceEvent&, Colour)>& visit) {
  const double last = std::max<double>(std::ranges::count_if(trace, is_expansion) - 1, 1);
  double order = 0;
  for (const TraceEvent& event : trace) {
    if (is_expansion(event)) visit(event, palette::order(order++ / last));
  }
}

void Panel::draw_path(const Path& path) {
  if (path.points.empty()) return;
  const double width = std::clamp(frame_.cell_pixels() / 3, 2.5, 6.0);
  if (view_.layer) strokes_.push_back(stroke(path.points, palette::path, 1));
  const auto parts = view_.parts_held(path.points);
  for (const auto& part : parts) strokes_.push_back(stroke(part, white, width + 2));
  for (const auto& part : parts) strokes_.push_back(stroke(part, palette::path, width));
}

Stroke Panel::stroke(const std::vector<Position>& points, Colour colour, double width) const {
  Stroke line{{}, colour, width};
  for (const Position point : points) line.spots.push_back(frame_.spot(point));
  return line;
}

}  // namespace navbench::detail
