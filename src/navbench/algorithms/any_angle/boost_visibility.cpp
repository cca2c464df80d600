// Boost gets our graph, our heuristic, and our way to find the corners that the ends see. It does
// not get the pruning of paths that are not taut.
// `boost-visibility`: Boost's A* on the stored visibility graph.
#include <fmt/format.h>

#include "navbench/algorithms/any_angle/any_angle.hpp"
#include "navbench/algorithms/any_angle/corner_searcher.hpp"
#include "navbench/algorithms/any_angle/visibility_graph.hpp"
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/implicit_graph.hpp"
#include "navbench/core/error.hpp"
#include "navbench/planner/index_shelf.hpp"

namespace navbench::detail::any_angle {
namespace {

using BoostEdge = ImplicitGraph<double>::Edge;

/// The edges between corners, row by row.
struct StoredEdges {
  StoredEdges() = default;
  StoredEdges(const SearchMesh& mesh, const VisibilityGraph& graph) {
    for (Index corner = 0; corner < mesh.corner_count(); ++corner) {
      for (const auto& arc : graph.arcs_from_corner(corner))
        edges.push_back({corner, corner_of(arc.to), arc.length});
      first.push_back(edges.size());
    }
  }

  std::span<const BoostEdge> row(Index corner) const {
    return {edges.data() + first[corner], edges.data() + first[corner + 1]};
  }
  std::size_t bytes() const {
    return edges.size() * sizeof(BoostEdge) + first.size() * sizeof(std::size_t);
  }
  void keep(auto& archive) { archive(edges, first); }

  std::vector<BoostEdge> edges;
  std::vector<std::size_t> first{0};
};

/// The corners, the start and the goal. It is its own view.
struct QueryGraph : ImplicitGraph<double> {
  struct Weights {
    using key_type = Edge;
    using value_type = double;
    using reference = double;
    using category = boost::readable_property_map_tag;

    friend double get(Weights /*map*/, const Edge& edge) { return edge.cost; }
  };

  const QueryGraph& graph() const { return *this; }
  static Weights weights() { return {}; }
  std::size_t vertex_bound() const { return rows.size(); }
  std::size_t scratch_bytes() const { return rows.size_bytes(); }

  friend std::pair<const Edge*, const Edge*> out_edges(Vertex vertex, const QueryGraph& graph) {
    return {graph.rows[vertex].data(), std::to_address(graph.rows[vertex].end())};
  }
  [[maybe_unused]] friend std::size_t out_degree(Vertex vertex, const QueryGraph& graph) {
    return graph.rows[vertex].size();
  }
  friend Vertex source(const Edge& edge, const QueryGraph& /*graph*/) { return edge.from; }
  friend Vertex target(const Edge& edge, const QueryGraph& /*graph*/) { return edge.to; }

  std::span<const std::span<const Edge>> rows;
};

class BoostCornerSearcher final : public CornerSearcher {
 public:
  BoostCornerSearcher(const SearchMesh& searched, const StoredEdges& stored)
      : CornerSearcher(searched),
        stored_(stored),
        start_vertex_(searched.corner_count()),
        rows_(start_vertex_ + 2),
        points_(rows_.size()),
        search_(QueryGraph{{}, rows_}) {
    for (Index corner = 0; corner < start_vertex_; ++corner) {
      rows_[corner] = stored.row(corner);
      points_[corner] = searched.corner(corner).at;
    }
  }

  std::size_t scratch_bytes() const override {
    return CornerSearcher::scratch_bytes() + search_.bytes() + points_.size() * sizeof(Point);
  }

 private:
  void begin_join(std::span<const Sighting> from_start,
                  std::span<const Sighting> from_goal) override {
    for (const BoostEdge& edge : to_goal_) rows_[edge.from] = stored_.row(edge.from);
    from_start_.clear();
    to_goal_.clear();
    for (const auto [flank, length] : from_start)
      from_start_.push_back({start_vertex_, corner_of(flank), length});
    for (const auto [flank, length] : from_goal)
      to_goal_.push_back({corner_of(flank), goal_vertex_, length});
    rows_[start_vertex_] = from_start_;
    // A corner that sees the goal needs no other edge.
    for (const BoostEdge& edge : to_goal_) rows_[edge.from] = {&edge, 1};
    points_[start_vertex_] = start();
    points_[goal_vertex_] = goal();
    has_run_ = false;
  }

  /// Boost cannot pause, so this asks for further slices itself.
  Status join(std::uint64_t budget, std::vector<Point>& route) override {
    if (std::exchange(has_run_, true)) return slicer->stop_status();
    const auto next_slice = [&] { return budget > 0 ? std::exchange(budget, 0) : slicer->next(); };
    SearchMonitor<Index>::Record record;
    if (trace != nullptr) {
      record = [this](TraceEvent::Kind kind, Index at) {
        const Index parent = kind == TraceEvent::Kind::expand ? at : search_.parent(at);
        note(kind, points_[at], points_[parent], search_.cost(at));
      };
    }
    SearchMonitor<Index> monitor(goal_vertex_, next_slice, std::move(record));
    search_.astar(
        start_vertex_, [this, to = goal()](Index at) { return distance(points_[at], to); },
        /*reopens=*/false, monitor);
    const Result result = monitor.result(slicer->stop_status());
    expanded += result.expanded.value_or(0);
    generated += result.generated.value_or(0);
    if (result.status == Status::found) {
      for (Index at = search_.parent(goal_vertex_); at != start_vertex_; at = search_.parent(at))
        route.push_back(points_[at]);
      std::reverse(route.begin() + 1, route.end());
    }
    search_.reset();
    return result.status;
  }

  const StoredEdges& stored_;
  Index start_vertex_;
  Index goal_vertex_ = start_vertex_ + 1;
  std::vector<std::span<const BoostEdge>> rows_;
  std::vector<Point> points_;
  std::vector<BoostEdge> from_start_;
  std::vector<BoostEdge> to_goal_;
  ExpertSearch<QueryGraph, double, AnyTies<double>> search_;
  bool has_run_ = false;
};

using MeshAndEdges = std::pair<SearchMesh, StoredEdges>;

class BoostVisibilityPlanner final : public Planner {
 public:
  explicit BoostVisibilityPlanner(Kept<MeshAndEdges> kept) : kept_(std::move(kept)) {}

  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<BoostCornerSearcher>(kept_.index.first, kept_.index.second);
  }
  Preparation preparation() const override {
    const auto& [mesh, edges] = kept_.index;
    return kept_.making.added_to({.graph_bytes = mesh.bytes(), .index_bytes = edges.bytes()});
  }

 private:
  Kept<MeshAndEdges> kept_;
};

/// Throws InputError if the graph would take more than `max_mb`.
std::unique_ptr<Planner> plan_boost_visibility(const Problem& problem, double max_mb,
                                               const Workshop& workshop) {
  const auto store = [&](const SearchMesh& mesh) {
    const auto graph = VisibilityGraph::of(mesh, static_cast<std::size_t>(max_mb * 1e6), workshop);
    if (graph) return StoredEdges(mesh, *graph);
    throw InputError(fmt::format(
        "boost-visibility stores every edge, which would pass max-mb={} on this map: raise it, or "
        "use polyanya",
        max_mb));
  };
  const IndexFormat format{.version = SearchMesh::format_version + 1};
  return std::make_unique<BoostVisibilityPlanner>(
      load_or_build_and_make<MeshAndEdges>(workshop, format, [&](const auto& mesh_is_built) {
        SearchMesh mesh(problem);
        mesh_is_built();
        StoredEdges edges = store(mesh);
        return MeshAndEdges(std::move(mesh), std::move(edges));
      }));
}

}  // namespace
}  // namespace navbench::detail::any_angle

namespace navbench::detail {

Algorithm boost_visibility_algorithm() {
  return any_angle::shortest_path(
      {.name = "boost-visibility",
       .summary = "Boost's A* on the stored visibility graph",
       .citation = "Lozano-Pérez and Wesley, 1979",
       .options = {any_angle::max_mb_option("the most that the graph may take", "2000")},
       .not_by_default = any_angle::slow_to_prepare,
       .claims = [](const Rules&, const Options&) { return Claims{.metric = Metric::euclidean}; },
       .prepare =
           [](const Problem& problem, const Options& options, const Workshop& workshop) {
             return any_angle::plan_boost_visibility(problem, options.number("max-mb"), workshop);
           }});
}

}  // namespace navbench::detail
