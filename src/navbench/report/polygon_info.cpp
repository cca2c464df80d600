#include "navbench/report/polygon_info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/report/facts.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::detail {

std::string render_polygon_info(const Map& map, const std::string& name, Format format) {
  const PolygonMesh& mesh = *map->polygons();
  const std::vector<double> areas = FaceIslands(mesh).areas;
  const double area = std::accumulate(areas.begin(), areas.end(), 0.0);
  const double largest = std::ranges::max(areas);
  const auto [low, high] = mesh.bounds();
  const std::string hash = map->hash();
  const Json json{{"map", name},
                  {"map_hash", hash},
                  {"vertices", mesh.vertices.size()},
                  {"faces", mesh.faces()},
                  {"area", area},
                  {"islands", areas.size()},
                  {"largest_island", largest},
                  {"min_x", low.x},
                  {"min_y", low.y},
                  {"max_x", high.x},
                  {"max_y", high.y}};
  const Table table{
      {{}, {}},
      {{"map", name},
       {"vertices", grouped(mesh.vertices.size())},
       {"faces", grouped(mesh.faces())},
       {"area", fmt::format("{:.10g}", area)},
       {"islands", fmt::format("{} (the largest has {:.1f}% of the area)", grouped(areas.size()),
                               100 * largest / area)},
       {"bounds", fmt::format("x from {} to {}, y from {} to {}", low.x, high.x, low.y, high.y)},
       {"hash", hash}}};
  return render_facts(json, {table}, format);
}

}  // namespace navbench::detail
