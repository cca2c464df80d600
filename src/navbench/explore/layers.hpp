// What the page draws besides searches: the map itself, and the overlays.
#pragma once

#include "navbench/explore/worktop.hpp"
#include "navbench/render/drawing.hpp"

namespace navbench::detail::explore {

struct Outlines {
  std::vector<Position> points{};
  /// Where each polygon's points end.
  std::vector<std::uint32_t> ends{};

  void add(const std::vector<Position>& outline);
};

Outlines faces_of(const PolygonMesh& mesh);

struct Brush {
  char letter;
  std::string label;
  /// A wall has none.
  std::optional<double> factor;
  Colour colour;
  /// For a terrain that is only offered, the rule of costs that it needs.
  std::string costs{};
};

struct MapView {
  std::optional<Raster> letters{};
  std::vector<Brush> brushes{};
  std::optional<Raster> tight{};
  std::optional<Raster> heights{};
  std::optional<Outlines> faces{};
  /// In pairs: the arcs of a graph, or the ledges of a storey.
  std::optional<std::vector<Position>> lines{};
};

MapView view_of(const Request& request, Worktop& worktop);

struct Overlay {
  std::string caption{};
  /// A value v of `picture` or `fills` stands for colour v - 1. Without those there is one colour.
  std::vector<Colour> colours{};
  std::optional<Raster> picture{};
  std::optional<Outlines> polygons{};
  std::optional<std::vector<Position>> points{};
  /// For each polygon, or each point.
  std::optional<std::vector<std::uint8_t>> fills{};
};

struct OverlayKind {
  std::string name;
  std::string label;
  std::vector<WorldKind> worlds;
  Overlay (*make)(const Request&, Worktop&);
};

std::vector<OverlayKind> overlays_on(WorldKind kind);
/// Throws InputError.
Overlay overlay_of(const Request& request, Worktop& worktop);

}  // namespace navbench::detail::explore
