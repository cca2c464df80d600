// The part of a Panel that shows the steps of a search.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "navbench/render/panel.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t max_dots = 20'000;
/// More cones than these would be hidden by their sides, by links and by large dots.
constexpr std::size_t most_outlined_cones = 150;

/// Tells intervals apart, even those of one edge.
std::array<double, 6> key_of(const TraceEvent& interval) {
  return {interval.node.x,      interval.node.y,   interval.half_span.x,
          interval.half_span.y, interval.parent.x, interval.parent.y};
}

}  // namespace

void Panel::draw_steps(Sketch& sketch) {
  const auto rings = static_cast<std::ptrdiff_t>(std::exchange(rings_, 0));
  const bool are_few = sketch.cones() <= most_outlined_cones;
  draw_intervals(sketch, are_few);
  if (are_few) {
    for (auto& link : sketch.links()) add({std::move(link), palette::link, 0.8});
  }
  draw_nodes(sketch, are_few ? 6 : 3);
  draw_shades(sketch.tiles());
  // The obstacles come back on top.
  std::rotate(strokes_.begin(), strokes_.begin() + rings, strokes_.end());
}

void Panel::draw_intervals(Sketch& sketch, bool are_few) {
  std::vector<Sketch::Step> expanded;
  std::set<std::array<double, 6>> drawn;
  for (const Sketch::Step& step : sketch.steps()) {
    if (!is_interval(step.event) || !is_expansion(step.event)) continue;
    expanded.push_back(step);
    drawn.insert(key_of(step.event));
    // A polygon would cover the walls that are thinner than a pixel.
    if (frame_.cell_pixels() < 1) sketch.paint(step.event, step.shade);
  }
  // A cone holds much of its parent's. With earlier ones on top, each shows the ground that it won.
  std::ranges::reverse(expanded);
  for (const auto& [interval, shade] : expanded) {
    const Position first = first_end(interval);
    const Position last = last_end(interval);
    if (frame_.cell_pixels() >= 1) fill({interval.parent, first, last}, colour_of(shade));
    if (are_few) add(stroke({first, interval.parent, last}, palette::link, 0.4));
    add(stroke({first, last}, palette::interval, are_few ? 2 : 0.6));
    marks_.intervals = true;
  }
  for (const auto& [event, shade] : sketch.steps()) {
    if (!is_interval(event) || !drawn.insert(key_of(event)).second) continue;
    add(stroke({first_end(event), last_end(event)}, palette::frontier, are_few ? 2.5 : 1.5));
  }
}

void Panel::draw_nodes(Sketch& sketch, double dot_width) {
  // The nodes of a search on a mesh are corners, which lie in no one cell.
  const bool as_dots =
      marks_.mesh_links || (sketch.steps().size() <= max_dots && sketch.is_sparse());
  // Expansions go on top, which leaves the frontier showing.
  for (const bool expansions : {false, true}) {
    for (const auto& [event, shade] : sketch.steps()) {
      if (is_interval(event) || is_expansion(event) != expansions) continue;
      if (!as_dots) {
        sketch.paint(event, shade);
        continue;
      }
      add(stroke({event.node}, palette::link, dot_width + 1));
      add(stroke({event.node}, colour_of(shade), dot_width));
    }
  }
}

void Panel::draw_shades(const std::vector<Shade>& shades) {
  if (shades.empty()) return;
  if (tiles_.colours.empty()) turn_fills_into_tiles();
  for (std::size_t tile = 0; tile < shades.size(); ++tile) {
    if (shades[tile] == Shade::none) continue;
    const auto [wall, rise, dearness] = ground_.empty() ? Ground() : ground_[tile];
    const Colour over_terrain = palette::shaded(
        palette::raised(colour_of(shades[tile]), rise / Ground::full), dearness / Ground::full);
    tiles_.colours[tile] = palette::walled(over_terrain, wall / Ground::full);
  }
}

}  // namespace navbench::detail
