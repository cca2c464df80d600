// Detour's sliced A* over the polygons, and its funnel through the corridor that it finds. Among
// obstacles, FilteredSearch takes the place of both.
#include <DetourNode.h>
#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "navbench/algorithms/navmesh/detour_filtered.hpp"
#include "navbench/algorithms/navmesh/detour_ground.hpp"
#include "navbench/algorithms/navmesh/detour_mesh.hpp"
#include "navbench/algorithms/navmesh/detour_steps.hpp"
#include "navbench/algorithms/navmesh/refit.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/index_shelf.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

class DetourPlanner final : public NavmeshPlanner {
 public:
  DetourPlanner(std::unique_ptr<const DetourMesh> mesh, const Making& making)
      : mesh_(std::move(mesh)), making_(making) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override {
    return making_.added_to({.graph_bytes = mesh_->bytes()}, &Preparation::build_ns);
  }
  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override {
    const Stopwatch clock;
    auto mesh = mesh_->after(next, changes);
    return mesh ? std::make_unique<DetourPlanner>(std::move(mesh), Making{clock.elapsed_ns()})
                : nullptr;
  }
  std::vector<Polygon> polygons() const override { return mesh_->polygons(); }

  const DetourMesh& mesh() const { return *mesh_; }

 private:
  std::unique_ptr<const DetourMesh> mesh_;
  Making making_;
};

class DetourSearcher final : public Searcher {
 public:
  explicit DetourSearcher(const DetourMesh& mesh) { use(mesh); }

  bool follow(const Planner& next, Changes /*changes*/) override {
    use(dynamic_cast<const DetourPlanner&>(next).mesh());
    return true;
  }

  Result search(Query query, const Control& control) override {
    query_ = query;
    start_ = land(query.start);
    goal_ = land(query.goal);
    allowed_ = done_ = generated_ = 0;
    has_run_dry_ = is_filtered_ = false;
    steps_ = {};
    if (query.start == query.goal) return found({centre_of(query.start)}, control);
    if (start_.polygon == 0 || goal_.polygon == 0) return ended(Status::no_path);
    if (control.prices != nullptr && !control.prices->obstacles().empty()) {
      is_filtered_ = true;
      filtered_.start(*mesh_, *control.prices, start_, goal_, control.trace);
      return resume(control);
    }
    state_ = detour_->initSlicedFindPath(start_.polygon, goal_.polygon, start_.point.data(),
                                         goal_.point.data(), &mesh_->filter());
    if (start_.polygon == goal_.polygon) return through_corridor(control);
    if (control.trace != nullptr) observe();
    return resume(control);
  }

  Result resume(const Control& control) override {
    if (is_filtered_) return resume_filtered(control);
    if (has_run_dry_) throw std::runtime_error("Detour's node pool is full, so it cannot go on");
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return advance(slice, control.trace); });
    if (status != Status::found && status != Status::no_path) return ended(status);
    has_run_dry_ = dtStatusDetail(state_, DT_OUT_OF_NODES);
    if (has_run_dry_) {
      // The message tells a path task that this is no pause.
      Result result = ended(Status::limit);
      result.message = "Detour's node pool is full";
      return result;
    }
    return status == Status::found ? through_corridor(control) : ended(status);
  }

  std::size_t scratch_bytes() const override {
    const dtNodePool& pool = *detour_->getNodePool();
    return pool.getMemUsed() + pool.getMaxNodes() * sizeof(dtNode*) +
           corridor_.capacity() * sizeof(dtPolyRef) + corners_.capacity() * sizeof(float) +
           filtered_.bytes();
  }

 private:
  void use(const DetourMesh& mesh) {
    // A sliced search takes one node a polygon. Detour needs a few to size its hash table.
    const int nodes = std::clamp<int>(mesh.polygon_count(), 16, DT_NULL_IDX);
    // Detour would be left with no pool if it could not get a larger one.
    auto larger = detour_ && detour_->getNodePool()->getMaxNodes() >= nodes
                      ? nullptr
                      : std::make_unique<dtNavMeshQuery>();
    if (dtStatusFailed((larger ? larger : detour_)->init(&mesh.mesh(), nodes)))
      throw std::runtime_error("Detour refused a pool of nodes");
    if (larger) detour_ = std::move(larger);
    corridor_.resize(nodes + 1);
    corners_.resize(3 * (corridor_.size() + 2));
    mesh_ = &mesh;
  }

  Result resume_filtered(const Control& control) {
    const Status status = Slicer(control).run(
        [&](std::uint64_t slice) { return filtered_.advance(slice, control.trace); });
    return status == Status::found ? found(between_ends(filtered_.line()), control) : ended(status);
  }

  Landing land(Cell cell) {
    if (mesh_->plan().from_mesh) return land_on_floor(*mesh_, *detour_, cell, corridor_);
    constexpr DetourPoint reach{0.25F, 1, 0.25F};
    Landing landing{.point = in_detour(centre_of({cell.x, cell.y, 1}))};
    detour_->findNearestPoly(landing.point.data(), reach.data(), &mesh_->filter(), &landing.polygon,
                             nullptr);
    return landing;
  }

  void observe() { steps_.observe(*mesh_, *detour_->getNodePool(), goal_.polygon); }

  void iterate_until(std::uint64_t count, bool is_traced) {
    while (done_ < count && dtStatusInProgress(state_)) {
      int made = 0;
      const auto most =
          static_cast<int>(std::min<std::uint64_t>(count - done_, is_traced ? 1 : INT_MAX));
      state_ = detour_->updateSlicedFindPath(most, &made);
      done_ += made;
      if (is_traced) observe();
    }
  }

  bool is_at_goal() const { return detour_->isInClosedList(goal_.polygon); }
  std::uint64_t expansions_made() const { return done_ - (is_at_goal() ? 1 : 0); }

  /// Taking the goal is an iteration to Detour, but no expansion. Only by making one more than is
  /// allowed can we tell if the goal was next. If it was not, that one counts in the next slice.
  Status advance(std::uint64_t slice, Trace* trace) {
    allowed_ += slice;
    iterate_until(allowed_, trace != nullptr);
    if (done_ <= allowed_) {
      generated_ = detour_->getNodePool()->getNodeCount();
      if (trace != nullptr) steps_.flush(*trace);
    }
    iterate_until(allowed_ + 1, trace != nullptr);
    if (dtStatusFailed(state_)) throw std::runtime_error("Detour's search failed");
    expanded_ = std::min(expansions_made(), allowed_);
    if (dtStatusInProgress(state_) || expansions_made() > allowed_) return Status::limit;
    return is_at_goal() ? Status::found : Status::no_path;
  }

  Result ended(Status status) const {
    if (is_filtered_) {
      return {
          .status = status, .expanded = filtered_.expanded(), .generated = filtered_.generated()};
    }
    return {.status = status, .expanded = done_ > 0 ? expanded_ : 0, .generated = generated_};
  }

  Result through_corridor(const Control& control) {
    int polygons = 0;
    int count = 0;
    dtStatus status = detour_->finalizeSlicedFindPath(corridor_.data(), &polygons,
                                                      static_cast<int>(corridor_.size()));
    status |= detour_->findStraightPath(start_.point.data(), goal_.point.data(), corridor_.data(),
                                        polygons, corners_.data(), nullptr, nullptr, &count,
                                        static_cast<int>(corners_.size() / 3));
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_STATUS_DETAIL_MASK)) {
      throw std::runtime_error("Detour gave only a part of the path");
    }
    std::vector<Position> corners(count);
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = mesh_->on_map(&corners_[3 * i]);
    if (!mesh_->is_on_all_floors()) return found(between_ends(corners), control);
    // Detour may have moved these onto an edge, and given them its height.
    corners.front() = with_height(start_.point.data());
    corners.back() = with_height(goal_.point.data());
    return found(laid_on_floors(*mesh_->problem().map->level()->floors, query_, corners), control);
  }

  /// A line's own ends are rounded, or moved onto the mesh.
  std::vector<Position> between_ends(const std::vector<Position>& line) const {
    constexpr double rounding = 0.01;
    const Position end = centre_of(query_.goal);
    std::vector<Position> points{centre_of(query_.start)};
    points.reserve(line.size() + 2);
    for (const Position corner : line) {
      if (distance(corner, points.front()) > rounding && corner != points.back() &&
          distance(corner, end) > rounding) {
        points.push_back(corner);
      }
    }
    points.push_back(end);
    return points;
  }

  Result found(std::vector<Position> points, const Control& control) const {
    Result result = ended(Status::found);
    Path& path = result.path = {PathKind::free_segments, std::move(points)};
    if (const Problem& problem = mesh_->problem(); !mesh_->plan().from_mesh) {
      if (problem.rules.has_body()) {
        path = fitted_to_body(path, problem, control.prices);
      } else if (problem.rules.terrain.has_factors() || problem.rules.cost_array.is_set()) {
        path = leaning_to_cheaper(path, problem, *control.prices);
      }
    }
    result.cost = mesh_->is_on_all_floors() ? seen_from_above(path).length() : path.length();
    if (control.prices != nullptr) control.prices->settle(result);
    return result;
  }

  const DetourMesh* mesh_ = nullptr;
  std::unique_ptr<dtNavMeshQuery> detour_;
  std::vector<dtPolyRef> corridor_;
  std::vector<float> corners_;

  Query query_;
  Landing start_;
  Landing goal_;
  dtStatus state_ = 0;
  bool has_run_dry_ = false;
  /// Expansions that the budgets have allowed, and iterations that Detour has made.
  std::uint64_t allowed_ = 0;
  std::uint64_t done_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
  DetourSteps steps_;

  bool is_filtered_ = false;
  FilteredSearch filtered_;
};

std::unique_ptr<Searcher> DetourPlanner::make_searcher() const {
  return std::make_unique<DetourSearcher>(*mesh_);
}

}  // namespace

std::unique_ptr<NavmeshPlanner> plan_navmesh(const Problem& problem, NavmeshPlan plan,
                                             const Workshop& workshop) {
  using TileList = std::vector<std::pair<Cell, Tile>>;
  hook_allocators();
  const Stopwatch counting;
  Areas areas(problem);
  const std::int64_t counting_ns = counting.elapsed_ns();
  const IndexFormat format{.version = tile_format_version,
                           .depends_on = fmt::format("Detour {} with links of {} bytes",
                                                     DT_NAVMESH_VERSION, sizeof(dtLink))};
  auto [list, making] = load_or_make(workshop, format, [&] {
    TilesByPlace tiles =
        (plan.from_mesh ? tiles_of_mesh : tiles_of_grid)(areas, plan.tile, workshop);
    return TileList(std::move_iterator(tiles.begin()), std::move_iterator(tiles.end()));
  });
  const Stopwatch linking;
  auto mesh = std::make_unique<DetourMesh>(
      std::move(areas), plan,
      TilesByPlace(std::move_iterator(list.begin()), std::move_iterator(list.end())));
  // These two steps are taken on every run.
  making.build_ns = counting_ns + linking.elapsed_ns();
  return std::make_unique<DetourPlanner>(std::move(mesh), making);
}

}  // namespace navbench::detail
