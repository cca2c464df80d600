// A polygon mesh as a Domain.
#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/domain/cells/quality.hpp"
#include "navbench/domain/numbered_domain.hpp"
#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/validate/polygon_validator.hpp"
#include "navbench/world/face_locator.hpp"

namespace navbench::detail {
namespace {

using MeshIndex = PolygonMesh::Index;

Position parse_point(std::string_view text) {
  const auto parts = split(text, ',');
  const auto x = parse_number<double>(trimmed(parts.front()));
  const auto y = parse_number<double>(trimmed(parts.back()));
  if (parts.size() == 2 && x && y) return {*x, *y};
  throw InputError(
      fmt::format("{} is not a point on a polygon mesh: write two numbers as x,y, such as 1.5,-2",
                  quote(text)));
}

/// Draws points so that equal areas are equally likely.
class PointSampler {
 public:
  explicit PointSampler(const PolygonMesh& mesh) : mesh_(&mesh) {
    double sum = 0;
    for (MeshIndex face = 0; face < mesh.faces(); ++face)
      area_up_to_.push_back(sum += area_of_face(mesh, face));
  }

  Position draw(Random& random) const {
    const auto found =
        std::ranges::lower_bound(area_up_to_, random.fraction() * area_up_to_.back());
    const auto face = static_cast<MeshIndex>(found - area_up_to_.begin());
    double left = random.fraction() * area_of_face(*mesh_, face);
    // A point of a parallelogram, folded into one half.
    double u = random.fraction();
    double v = random.fraction();
    if (u + v > 1) u = 1 - u, v = 1 - v;
    Position point;
    for_each_triangle(*mesh_, face, [&](Position a, Position b, Position c) {
      if (left < 0) return;
      point = a + (b - a) * u + (c - a) * v;
      left -= triangle_area(a, b, c);
    });
    return point;
  }

 private:
  const PolygonMesh* mesh_;
  std::vector<double> area_up_to_;
};

class PolygonDomain final : public NumberedDomain {
 public:
  explicit PolygonDomain(PolygonMesh mesh)
      : mesh_(std::move(mesh)),
        bounds_(mesh_.bounds()),
        rounding_(mesh_.rounding()),
        locator_(mesh_),
        validator_(mesh_) {}

  WorldKind kind() const override { return WorldKind::polygons; }
  int dimensions() const override { return 2; }
  Metric metric() const override { return Metric::euclidean; }
  /// The numbers of the vertices are left out, as saving drops those that no face has.
  std::string hash() const override {
    Hash hash;
    hash.add("polygons");
    for (const MeshIndex first : mesh_.first_edge) hash.add(static_cast<int>(first));
    for (const auto [vertex, neighbour] : mesh_.edges) {
      hash.add(
          fmt::format("{},{};", mesh_.vertices[vertex].x + 0.0, mesh_.vertices[vertex].y + 0.0));
      hash.add(static_cast<int>(neighbour));
    }
    return hash.hex();
  }
  std::string size() const override {
    return fmt::format("{} face{}", mesh_.faces(), mesh_.faces() == 1 ? "" : "s");
  }
  const World& cells(std::string_view user) const override {
    throw InputError(fmt::format("{} needs a grid or voxels, and the map is a polygon mesh", user));
  }
  const PolygonMesh* polygons() const override { return &mesh_; }

  Rules resolved(Rules rules) const override {
    check_rules_without_cells(
        rules, "a polygon mesh, where a point moves in any direction and a path costs its length");
    return rules;
  }

  Cell parse_endpoint(std::string_view text) const override {
    throw InputError(fmt::format("{} would be a cell, and a polygon mesh has none", quote(text)));
  }
  Query parse_query(std::string_view start, std::string_view goal) const override {
    return {{}, {}, Ends{parse_point(start), parse_point(goal)}};
  }
  std::size_t usual_query_count() const override { return mesh_.faces() <= 250'000 ? 200 : 20; }
  Scenario random_queries(const Rules& /*rules*/, std::size_t count,
                          std::uint64_t seed) const override {
    if (mesh_.faces() == 0) throw InputError("the polygon mesh has no face to put a query in");
    const PointSampler sampler(mesh_);
    Random random(seed);
    Scenario scenario{.metric = metric()};
    for (std::size_t id = 0; id < count; ++id)
      scenario.queries.push_back({id, {{}, {}, Ends{sampler.draw(random), sampler.draw(random)}}});
    return scenario;
  }

  std::optional<Status> endpoint_fault(const Rules& rules, Query query) const override {
    const auto [start, goal] = ends_of(query, rules);
    if (!is_in_bounds(start) || !is_in_bounds(goal)) return Status::out_of_bounds;
    // This is timed with each search, so it allocates only once.
    thread_local std::vector<MeshIndex> faces;
    const auto is_blocked = [&](Position point) {
      locator_.find(point, faces);
      return faces.empty();
    };
    if (is_blocked(start)) return Status::start_blocked;
    if (is_blocked(goal)) return Status::goal_blocked;
    return std::nullopt;
  }

  Ids island_ids() const override { return FaceIslands(mesh_).ids; }
  bool share_an_island(const Ids& ids, Query query) const override {
    const auto id_of = [&](MeshIndex face) { return ids[face]; };
    const Ends ends = ends_of(query, {});
    const std::vector<MeshIndex> starts = faces_at(ends.start);
    return std::ranges::find_first_of(starts, faces_at(ends.goal), {}, id_of, id_of) !=
           starts.end();
  }

  const Validator& validator() const override { return validator_; }
  std::optional<Quality> quality(const Rules& /*rules*/, const Path& path) const override {
    std::vector<Position> points = path.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const double clearance = clearance_of_path(mesh_, points, faces_at(points.front()));
    return with_turns({.length = path.length(), .clearance = clearance > rounding_ ? clearance : 0},
                      points);
  }

 private:
  bool is_in_bounds(Position point) const {
    return point.x >= bounds_.low.x - rounding_ && point.x <= bounds_.high.x + rounding_ &&
           point.y >= bounds_.low.y - rounding_ && point.y <= bounds_.high.y + rounding_ &&
           point.z == 0;
  }
  std::vector<MeshIndex> faces_at(Position point) const {
    std::vector<MeshIndex> faces;
    locator_.find(point, faces);
    return faces;
  }

  PolygonMesh mesh_;
  PolygonMesh::Bounds bounds_;
  double rounding_;
  FaceLocator locator_;
  PolygonValidator validator_;
};

}  // namespace

Map::Map(PolygonMesh mesh) : domain_(std::make_shared<const PolygonDomain>(std::move(mesh))) {}

}  // namespace navbench::detail
