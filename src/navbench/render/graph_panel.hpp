// A graph in a picture, and what is drawn on it.
#pragma once

#include "navbench/render/panel.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// Draws on a blank Panel whose cells are pixels. The graph must outlive it.
class GraphPanel {
 public:
  /// Draws the arcs, with at most `size` pixels along the longer side.
  /// If the vertices in `focus` take up little of the graph, it is cropped to them.
  GraphPanel(const WeightedGraph& graph, int size, std::span<const VertexId> focus = {});

  /// Colours the weak components in order of size, and returns how many there are.
  std::size_t draw_islands();
  /// The expanded vertices and the frontier, each with the arc from its parent, and the path.
  /// Returns how many expansions lie outside the picture.
  std::uint64_t draw_search(Query query, const Result& result, const StepSource& steps);
  void draw_flaws(const Panel::Shares& shares, Cell worst, Cell goal);
  void draw_goal(Cell goal) { panel_.draw_goal(pixel_of(goal)); }

  const Panel& panel() const { return panel_; }
  /// In the coordinates of `lay_out_graph`, if it is cropped.
  const std::optional<Window>& part() const { return layout_.part; }

 private:
  struct Placed {
    /// Of each vertex.
    std::vector<Position> pixels;
    Extent size;
    std::optional<Window> part;
  };

  static Placed place(const WeightedGraph& graph, int size, std::span<const VertexId> focus);
  bool shows(VertexId vertex) const { return panel_.frame_.shows(layout_.pixels[vertex]); }
  Cell pixel_of(Cell endpoint) const;
  void draw_line(VertexId from, VertexId to, Colour colour, double width);
  void draw_vertex(VertexId vertex, Colour colour) {
    draw_line(vertex, vertex, colour, dot_width_);
  }
  void draw_arrowheads();

  const WeightedGraph* graph_;
  Placed layout_;
  Panel panel_;
  double dot_width_ = 0;
  /// Whether there is so much in view that it is painted as pixels.
  bool is_dense_ = false;
};

}  // namespace navbench::detail
