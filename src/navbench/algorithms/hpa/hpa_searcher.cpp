#include "navbench/algorithms/hpa/hpa_searcher.hpp"

#include "navbench/algorithms/hpa/gate_search.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail::hpa {
namespace {

/// About how many cells the band round a path holds. A short path, on which one detour to a gate
/// weighs most, thus gets a wide band. On a very long one the detours even out, and it gets none.
constexpr int band_cells = 3072;
/// The cells on each side of the path.
constexpr int narrowest_band = 2;
constexpr int widest_band = 16;
/// A direct search keeps this near to the box of its endpoints, which are no farther apart.
constexpr int direct_reach = 16;

class HpaSearcher final : public Searcher {
 public:
  explicit HpaSearcher(const HpaPlanner& planner)
      : planner_(&planner),
        cells_(planner.ground()),
        gates_(planner.ground(), planner.hierarchy()) {}

  Result search(Query query, const Control& control) override {
    query_ = query;
    tally_ = {.trace = control.trace};
    const Cell offset = query.goal - query.start;
    const int apart = std::max(std::abs(offset.x), std::abs(offset.y));
    if (apart == 0 || (planner_->improves() && apart <= direct_reach)) {
      begin_direct();
    } else {
      begin_flood(Stage::from_start, query.start);
    }
    return resume(control);
  }

  Result resume(const Control& control) override {
    tally_.trace = control.trace;
    const Status status = Slicer(control).run([&](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = tally_.expanded, .generated = tally_.generated};
    if (status != Status::found) return result;
    GridPathBuilder path;
    for (const Cell cell : from_goal_) path.add(cell);
    std::move(path).finish(result);
    if (control.prices != nullptr) control.prices->settle(result);
    return result;
  }

  bool follow(const Planner& next, Changes /*changes*/) override {
    planner_ = &dynamic_cast<const HpaPlanner&>(next);
    cells_.follow(planner_->ground());
    gates_.follow(planner_->ground(), hierarchy());
    return true;
  }

  std::size_t scratch_bytes() const override {
    return cells_.bytes() + gates_.bytes() + from_start_.bytes() + to_goal_.bytes() +
           from_goal_.capacity() * sizeof(Cell) + band_.capacity() * sizeof(Box);
  }

 private:
  enum class Stage : std::uint8_t { direct, from_start, to_goal, gates, band };

  const Hierarchy& hierarchy() const { return planner_->hierarchy(); }
  const Cluster& cluster_at(Cell cell) const { return hierarchy()[hierarchy().number_at(cell)]; }
  Box widened(Box box, int margin) const {
    return clipped({box.low - Cell{margin, margin}, box.high + Cell{margin, margin}},
                   extent_of(planner_->ground().box()));
  }

  Status advance(std::uint64_t slice) {
    tally_.limit = tally_.expanded + slice;
    while (stage_ == Stage::gates ? gates_.advance(tally_) : cells_.advance(tally_)) {
      if (const auto status = end_stage()) return *status;
    }
    return Status::limit;
  }

  /// Gives the answer, or begins the next stage.
  std::optional<Status> end_stage() {
    switch (stage_) {
      case Stage::direct:
        if (cells_.has_arrived()) return take_path_of_cells();
        begin_flood(Stage::from_start, query_.start);
        break;
      case Stage::from_start:
        keep_routes(query_.start, from_start_, ends_.from_start);
        ends_.within = cluster_at(query_.start).box().contains(query_.goal)
                           ? from_start_.add(cells_, query_.goal)
                           : unreached;
        begin_flood(Stage::to_goal, query_.goal);
        break;
      case Stage::to_goal:
        keep_routes(query_.goal, to_goal_, ends_.to_goal);
        stage_ = Stage::gates;
        gates_.begin(query_, ends_, tally_);
        break;
      case Stage::gates:
        if (!gates_.has_arrived()) return Status::no_path;
        refine();
        if (!planner_->improves() || !begin_band()) return Status::found;
        break;
      case Stage::band:
        return cells_.has_arrived() ? take_path_of_cells() : Status::found;
    }
    return std::nullopt;
  }

  /// Any path that leaves the box costs more than the bound, so one that is found is the cheapest.
  void begin_direct() {
    const Box box = widened(spanned(query_.start, query_.goal), direct_reach);
    const double least = hierarchy().least_factor();
    stage_ = Stage::direct;
    cells_.seek({&box, 1}, query_.start, {query_.goal, 2 * (direct_reach + 1) * least, least},
                cluster_at(query_.start).factors().typical, tally_);
  }

  void begin_flood(Stage stage, Cell end) {
    const Cluster& cluster = cluster_at(end);
    stage_ = stage;
    cells_.flood(cluster.box(), end, cluster.factors().typical, tally_);
  }

  /// From the flood round an endpoint, to each gate of its cluster.
  void keep_routes(Cell end, Routes& routes, std::vector<double>& costs) const {
    routes.clear();
    costs.clear();
    for (const Gate& gate : cluster_at(end).gates()) costs.push_back(routes.add(cells_, gate.cell));
  }

  /// Turns the path over the gates into cells.
  void refine() {
    from_goal_.assign(1, query_.goal);
    auto exit = gates_.last_exit();
    if (!exit) return from_start_.walk_back(ends_.from_start.size(), from_goal_);
    to_goal_.walk_out(gates_.twin_of(*exit).gate, from_goal_);
    for (;;) {
      const Cluster& cluster = hierarchy()[exit->cluster];
      from_goal_.push_back(cluster.gates()[exit->gate].cell);
      const auto earlier = gates_.exit_before(*exit);
      if (!earlier) return from_start_.walk_back(exit->gate, from_goal_);
      cluster.walk(exit->gate, gates_.twin_of(*earlier).gate, from_goal_);
      exit = earlier;
    }
  }

  /// Looks for a cheaper path near the refined one. False if that is too long for a band.
  bool begin_band() {
    const std::size_t last = from_goal_.size() - 1;
    const int width = std::min<int>(band_cells / (2 * from_goal_.size()), widest_band);
    if (width < narrowest_band) return false;
    band_.clear();
    for (std::size_t i = 0; i < last + width; i += width) {
      const Cell cell = from_goal_[std::min(i, last)];
      band_.push_back(widened({cell, cell}, width));
    }
    stage_ = Stage::band;
    const double cost = gates_.best_cost();
    cells_.seek(band_, query_.start, {query_.goal, cost, hierarchy().least_factor()},
                cost / static_cast<double>(last), tally_);
    return true;
  }

  Status take_path_of_cells() {
    Cell at = query_.goal;
    from_goal_.assign(1, at);
    cells_.walk_back(at,
                     [&](unsigned move) { from_goal_.push_back(at = at - Compass::step[move]); });
    return Status::found;
  }

  const HpaPlanner* planner_;
  CellSearch cells_;
  GateSearch gates_;
  Query query_;
  Stage stage_ = Stage::direct;
  Tally tally_;
  /// Between each endpoint and the gates of its cluster. The start's last may lead to the goal.
  Routes from_start_;
  Routes to_goal_;
  GateSearch::Ends ends_;
  /// Every cell of the path.
  std::vector<Cell> from_goal_;
  std::vector<Box> band_;
};

}  // namespace

std::unique_ptr<Searcher> make_hpa_searcher(const HpaPlanner& planner) {
  return std::make_unique<HpaSearcher>(planner);
}

}  // namespace navbench::detail::hpa
