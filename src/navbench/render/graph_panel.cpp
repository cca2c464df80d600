#include "navbench/render/graph_panel.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "navbench/render/graph_layout.hpp"
#include "navbench/world/components.hpp"

namespace navbench::detail {
namespace {

/// More arcs than this are painted as pixels, so that the size of an SVG has a bound.
constexpr std::size_t most_strokes = 30'000;

int margin_for(int size) { return std::min(14, size / 4); }

std::vector<Position> fitted(const std::vector<Spot>& spots, int size) {
  const auto used = std::span(spots).subspan(1);
  const auto [left, right] = std::ranges::minmax(used, {}, &Spot::x);
  const auto [bottom, top] = std::ranges::minmax(used, {}, &Spot::y);
  const double longer = std::max(right.x - left.x, top.y - bottom.y);
  const double margin = margin_for(size);
  const auto scaled = [&](double length) {
    return margin + (longer > 0 ? length / longer * (size - 1 - 2 * margin) : 0);
  };
  std::vector<Position> pixels(1);
  for (const Spot spot : used) pixels.push_back({scaled(spot.x - left.x), scaled(top.y - spot.y)});
  return pixels;
}

Panel blank_for(const std::vector<Position>& pixels, int size) {
  const auto side = [&](double Position::* axis) {
    return static_cast<int>(std::lround(std::ranges::max(pixels, {}, axis).*axis)) +
           margin_for(size) + 1;
  };
  const int width = side(&Position::x);
  const int height = side(&Position::y);
  const Grid blank(width, height,
                   std::string(static_cast<std::size_t>(width) * height, Terrain::open_letter));
  return {blank, {}, {}, std::max(width, height)};
}

}  // namespace

GraphPanel::GraphPanel(const WeightedGraph& graph, int size)
    : graph_(&graph),
      pixels_(fitted(lay_out_graph(graph), size)),
      panel_(blank_for(pixels_, size)),
      dot_width_(std::clamp(0.3 * size / std::sqrt(graph.vertices()), 2.0, 12.0)) {
  for (const Arc& arc : graph.arcs()) draw_line(arc.from, arc.to, palette::arc, 1);
  draw_arrowheads();
  for (VertexId vertex = 1; vertex < pixels_.size(); ++vertex)
    draw_line(vertex, vertex, palette::arc, 0.6 * dot_width_);
}

void GraphPanel::draw_line(VertexId from, VertexId to, Colour colour, double width) {
  const Position a = pixels_[from];
  const Position b = pixels_[to];
  if (graph_->arc_count() + graph_->vertices() <= most_strokes) {
    panel_.strokes_.push_back(
        panel_.stroke(from == to ? std::vector{a} : std::vector{a, b}, colour, width));
    return;
  }
  const int steps = 1 + static_cast<int>(distance(a, b));
  for (int step = 0; step <= steps; ++step) {
    panel_.tiles_.colours[panel_.frame_.tile(between(a, b, static_cast<double>(step) / steps))] =
        colour;
  }
}

/// On the arcs that have none back.
void GraphPanel::draw_arrowheads() {
  if (graph_->arc_count() + graph_->vertices() > most_strokes) return;
  for (const auto [from, to, weight] : graph_->arcs()) {
    const double length = distance(pixels_[from], pixels_[to]);
    const bool has_way_back =
        std::ranges::count(graph_->steps_from(to), from, &WeightedGraph::Step::to) > 0;
    if (has_way_back || length < 1) continue;
    const Position along = (pixels_[to] - pixels_[from]) * std::min(4 / length, 0.35);
    const Position across = Position{-along.y, along.x} * 0.6;
    const Position tip = between(pixels_[from], pixels_[to], 0.65);
    panel_.strokes_.push_back(
        panel_.stroke({tip - along + across, tip, tip - along - across}, palette::link, 1));
  }
}

std::size_t GraphPanel::draw_islands() {
  const Components components(*graph_);
  const auto colour = [&](VertexId vertex) { return palette::island(components.ids[vertex]); };
  for (const Arc& arc : graph_->arcs()) draw_line(arc.from, arc.to, colour(arc.from), 1.5);
  for (VertexId vertex = 1; vertex < pixels_.size(); ++vertex) draw_vertex(vertex, colour(vertex));
  return components.sizes.size();
}

void GraphPanel::draw_search(Query query, const Result& result, const Trace& trace) {
  const double last = std::max<double>(static_cast<double>(result.expanded.value_or(0)) - 1, 1);
  std::vector<VertexId> parents(pixels_.size());
  std::vector<Colour> colours(pixels_.size(), palette::frontier);
  double order = 0;
  for (const TraceEvent& event : trace) {
    const auto vertex = static_cast<VertexId>(event.node.x);
    if (event.kind == TraceEvent::Kind::expand) {
      colours[vertex] = palette::order(order++ / last);
    } else {
      parents[vertex] = static_cast<VertexId>(event.parent.x);
    }
  }
  for (VertexId vertex = 1; vertex < pixels_.size(); ++vertex) {
    if (parents[vertex] != 0) draw_line(parents[vertex], vertex, colours[vertex], 0.6 * dot_width_);
  }
  for (VertexId vertex = 1; vertex < pixels_.size(); ++vertex) {
    if (parents[vertex] != 0) draw_vertex(vertex, colours[vertex]);
  }

  Result placed;
  for (const Position point : result.path.points)
    placed.path.points.push_back(pixels_[static_cast<VertexId>(point.x)]);
  panel_.draw_search({pixel_of(query.start), pixel_of(query.goal)}, placed, {});
}

Cell GraphPanel::pixel_of(Cell endpoint) const {
  if (!graph_->has(endpoint.x)) return {-1};
  return {static_cast<int>(std::lround(pixels_[endpoint.x].x)),
          static_cast<int>(std::lround(pixels_[endpoint.x].y))};
}

}  // namespace navbench::detail
