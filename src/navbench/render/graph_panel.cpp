#include "navbench/render/graph_panel.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "navbench/core/boxes.hpp"
#include "navbench/render/clipping.hpp"
#include "navbench/render/graph_layout.hpp"
#include "navbench/world/components.hpp"

namespace navbench::detail {
namespace {

/// More arcs than this are painted as pixels, so that the size of an SVG has a bound.
constexpr std::size_t most_strokes = 30'000;

Panel blank_of(Extent size, bool is_cropped) {
  const Grid blank(size.width, size.height, std::string(size.cells(), Terrain::open_letter));
  return {blank,
          {},
          {.part = is_cropped ? std::optional(box_of(size)) : std::nullopt},
          std::max(size.width, size.height)};
}

}  // namespace

GraphPanel::Placed GraphPanel::place(const WeightedGraph& graph, int size,
                                     std::span<const VertexId> focus) {
  const std::vector<Spot> spots = lay_out_graph(graph);
  const auto used = std::span(spots).subspan(1);
  const auto [left, right] = std::ranges::minmax(used, {}, &Spot::x);
  const auto [bottom, top] = std::ranges::minmax(used, {}, &Spot::y);
  const Window whole{{left.x, bottom.y}, {right.x, top.y}};
  std::vector<Position> points;
  points.reserve(focus.size());
  for (const VertexId vertex : focus) points.push_back({spots[vertex].x, spots[vertex].y});
  const auto part = window_among(points, whole, graph.vertices());
  const auto [low, high] = part.value_or(whole);

  const double longer = std::max(high.x - low.x, high.y - low.y);
  const double margin = part ? 0 : std::min(14, size / 4);
  const auto scaled = [&](double length) {
    return margin + (longer > 0 ? length / longer * (size - 1 - 2 * margin) : 0);
  };
  const auto side = [&](double length) {
    return static_cast<int>(std::lround(scaled(length) + margin)) + 1;
  };
  std::vector<Position> pixels(1);
  pixels.reserve(spots.size());
  for (const Spot spot : used) pixels.push_back({scaled(spot.x - low.x), scaled(high.y - spot.y)});
  return {std::move(pixels), {side(high.x - low.x), side(high.y - low.y)}, part};
}

GraphPanel::GraphPanel(const WeightedGraph& graph, int size, std::span<const VertexId> focus)
    : graph_(&graph),
      layout_(place(graph, size, focus)),
      panel_(blank_of(layout_.size, layout_.part.has_value())) {
  std::size_t vertices = 0;
  std::size_t arcs = 0;
  for (VertexId vertex = 1; vertex < layout_.pixels.size(); ++vertex) {
    if (!shows(vertex)) continue;
    ++vertices;
    arcs += graph.steps_from(vertex).size();
  }
  dot_width_ = std::clamp(0.3 * size / std::sqrt(std::max<double>(vertices, 1)), 2.0, 12.0);
  is_dense_ = arcs + vertices > most_strokes;
  for (const Arc& arc : graph.arcs()) draw_line(arc.from, arc.to, palette::arc, 1);
  draw_arrowheads();
  for (VertexId vertex = 1; vertex < layout_.pixels.size(); ++vertex)
    draw_line(vertex, vertex, palette::arc, 0.6 * dot_width_);
}

void GraphPanel::draw_line(VertexId from, VertexId to, Colour colour, double width) {
  Position a = layout_.pixels[from];
  Position b = layout_.pixels[to];
  if (!is_dense_)
    return panel_.add(
        panel_.stroke(from == to ? std::vector{a} : std::vector{a, b}, colour, width));
  if (!shows(from) || !shows(to)) {
    const auto parts = clipped_line({{a.x, a.y}, {b.x, b.y}},
                                    {layout_.size.width - 1.0, layout_.size.height - 1.0});
    if (parts.empty()) return;
    a = {parts[0][0].x, parts[0][0].y};
    b = {parts[0][1].x, parts[0][1].y};
  }
  const int steps = 1 + static_cast<int>(distance(a, b));
  for (int step = 0; step <= steps; ++step) {
    panel_.tiles_.colours[panel_.frame_.tile(between(a, b, static_cast<double>(step) / steps))] =
        colour;
  }
}

/// On the arcs that have none back.
void GraphPanel::draw_arrowheads() {
  if (is_dense_) return;
  for (const auto [from, to, weight] : graph_->arcs()) {
    const double length = distance(layout_.pixels[from], layout_.pixels[to]);
    const bool has_way_back =
        std::ranges::count(graph_->steps_from(to), from, &WeightedGraph::Step::to) > 0;
    if (has_way_back || length < 1) continue;
    const Position along = (layout_.pixels[to] - layout_.pixels[from]) * std::min(4 / length, 0.35);
    const Position across = Position{-along.y, along.x} * 0.6;
    const Position tip = between(layout_.pixels[from], layout_.pixels[to], 0.65);
    panel_.add(panel_.stroke({tip - along + across, tip, tip - along - across}, palette::link, 1));
  }
}

std::size_t GraphPanel::draw_islands() {
  const Components components(*graph_);
  const auto colour = [&](VertexId vertex) { return palette::island(components.ids[vertex]); };
  for (const Arc& arc : graph_->arcs()) draw_line(arc.from, arc.to, colour(arc.from), 1.5);
  for (VertexId vertex = 1; vertex < layout_.pixels.size(); ++vertex)
    draw_vertex(vertex, colour(vertex));
  return components.sizes.size();
}

std::uint64_t GraphPanel::draw_search(Query query, const Result& result, const StepSource& steps) {
  std::vector<VertexId> parents;
  std::vector<Shade> shades;
  const auto restart = [&] {
    parents.assign(layout_.pixels.size(), 0);
    shades.assign(layout_.pixels.size(), Shade::frontier);
  };
  const std::uint64_t outside =
      for_each_step(steps, result.expanded, restart, [&](const TraceEvent& event, Shade shade) {
        const auto vertex = static_cast<VertexId>(event.node.x);
        if (is_expansion(event)) {
          shades[vertex] = shade;
        } else {
          parents[vertex] = static_cast<VertexId>(event.parent.x);
        }
        return shows(vertex);
      });
  for (VertexId vertex = 1; vertex < layout_.pixels.size(); ++vertex) {
    if (parents[vertex] != 0)
      draw_line(parents[vertex], vertex, colour_of(shades[vertex]), 0.6 * dot_width_);
  }
  for (VertexId vertex = 1; vertex < layout_.pixels.size(); ++vertex) {
    if (parents[vertex] != 0) draw_vertex(vertex, colour_of(shades[vertex]));
  }

  Result placed;
  for (const Position point : result.path.points)
    placed.path.points.push_back(layout_.pixels[static_cast<VertexId>(point.x)]);
  panel_.draw_search({pixel_of(query.start), pixel_of(query.goal)}, placed, Trace());
  return outside;
}

Cell GraphPanel::pixel_of(Cell endpoint) const {
  if (!graph_->has(endpoint.x) || !shows(endpoint.x)) return {-1};
  return {static_cast<int>(std::lround(layout_.pixels[endpoint.x].x)),
          static_cast<int>(std::lround(layout_.pixels[endpoint.x].y))};
}

}  // namespace navbench::detail
