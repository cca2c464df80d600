#include "navbench/render/panel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "navbench/core/boxes.hpp"
#include "navbench/render/clipping.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

std::shared_ptr<const BitRows> free_cells(const World& world, const Rules& rules) {
  return std::make_shared<const BitRows>(passable_world(world, rules), rules.terrain);
}

}  // namespace

std::vector<Stroke> endpoint_mark(Spot spot, double width, bool is_goal) {
  std::vector<Stroke> discs{{{spot}, palette::mark, width}, {{spot}, white, 0.72 * width}};
  if (is_goal) discs.push_back({{spot}, palette::mark, 0.4 * width});
  return discs;
}

/// Visits the free cells of a box, or the blocked ones, which in voxels are few.
template <class Visit>
void Panel::for_each_cell(Box box, bool free, Visit visit) const {
  const auto [low, high] = box;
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
      tiles_(frame_.blank()),
      ground_(frame_.tiles()) {
  std::vector<std::uint32_t> blocked(tiles_.colours.size());
  for_each_cell(seen(), /*free=*/false,
                [&](Cell cell) { ++blocked[frame_.tile(centre_of(cell))]; });
  const double most = std::max<double>(std::ranges::max(blocked), 1);
  for (std::size_t tile = 0; tile < blocked.size(); ++tile) {
    const double share = palette::stepped(std::sqrt(blocked[tile] / most));
    tiles_.colours[tile] = mixed(white, palette::wall, share);
    ground_[tile].wall = Ground::of(share);
  }
  draw_heights(world);
  draw_costs(world, rules);
  for (const Obstacle& obstacle : rules.obstacles) draw_obstacle(obstacle);
  rings_ = strokes_.size();
  if (!closes_free_cells({.radius = rules.radius, .footprint = rules.footprint})) return;
  free_ = free_cells(world, rules);
  if (world.dimensions() == 3 && !view.layer) return;
  marks_.tight = true;
  for_each_cell(seen(), /*free=*/false, [&](Cell cell) {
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
  const Box uncropped = View{view_.axis, view_.layer}.box(free_->extent());
  for_each_cell(uncropped, /*free=*/true, [&](Cell cell) { ++cells[*islands.id(cell)]; });
  const std::vector<Colour> colours = island_colours(cells);
  for_each_cell(seen(), /*free=*/true, [&](Cell cell) {
    tiles_.colours[frame_.tile(centre_of(cell))] = colours[*islands.id(cell)];
  });
  marks_.forget_tints();
  return cells.size() - std::ranges::count(cells, 0.0);
}

std::uint64_t Panel::draw_search(Query query, const Result& result, const StepSource& steps) {
  Sketch sketch(frame_);
  const std::uint64_t outside = for_each_step(
      steps, result.expanded, [&] { sketch = Sketch(frame_); },
      [&](const TraceEvent& event, Shade shade) {
        if (view_.holds(event.node)) sketch.add(event, shade);
        return frame_.shows(event.node);
      });
  draw_steps(sketch);
  draw_path(result.path);
  const Query ends = result.snapped.value_or(query);
  if (ends.points) {
    draw_endpoint(ends.points->start, /*is_goal=*/false);
    draw_endpoint(ends.points->goal, /*is_goal=*/true);
  } else {
    draw_endpoint(ends.start, /*is_goal=*/false);
    draw_goal(ends.goal);
  }
  return outside;
}

std::uint64_t Panel::draw_search(Query query, const Result& result, const Trace& trace) {
  return draw_search(query, result,
                     [&trace](const TakeSteps& take) { take(trace, /*begins=*/true); });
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
  add({{low, {high.x, low.y}, high, {low.x, high.y}, low}, palette::mark, 1.5});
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

void Panel::draw_path(const Path& path) {
  if (path.points.empty()) return;
  const double width = std::clamp(frame_.cell_pixels() / 3, 2.5, 6.0);
  if (view_.layer) add(stroke(path.points, palette::path, 1));
  const auto parts = view_.parts_held(path.points);
  for (const auto& part : parts) add(stroke(part, white, width + 2));
  for (const auto& part : parts) add(stroke(part, palette::path, width));
}

void Panel::add(Stroke line) {
  if (!frame_.is_cropped()) return strokes_.push_back(std::move(line));
  for (auto& part : clipped_line(line.spots, {1.0 * frame_.width(), 1.0 * frame_.height()}))
    strokes_.push_back({std::move(part), line.colour, line.width});
}

void Panel::fill(const std::vector<Position>& outline, Colour colour) {
  std::vector<Spot> spots = stroke(outline, colour, 0).spots;
  if (frame_.is_cropped())
    spots = clipped_polygon(std::move(spots), {1.0 * frame_.width(), 1.0 * frame_.height()});
  if (!spots.empty()) fills_.push_back({std::move(spots), colour});
}

Stroke Panel::stroke(const std::vector<Position>& points, Colour colour, double width) const {
  Stroke line{{}, colour, width};
  for (const Position point : points) line.spots.push_back(frame_.spot(point));
  return line;
}

}  // namespace navbench::detail
