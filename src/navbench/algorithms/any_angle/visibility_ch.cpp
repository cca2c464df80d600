#include "navbench/algorithms/any_angle/visibility_ch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/algorithms/any_angle/corner_searcher.hpp"
#include "navbench/algorithms/any_angle/hub_labels.hpp"
#include "navbench/algorithms/any_angle/min_heap.hpp"
#include "navbench/algorithms/any_angle/polyanya.hpp"
#include "navbench/core/prefetch.hpp"

namespace navbench::detail::any_angle {
namespace {

/// Joins the ends at the best hub that corners seen from both have in their labels.
class LabelSearcher final : public CornerSearcher {
 public:
  LabelSearcher(const SearchMesh& searched, const HubLabels& labels)
      : CornerSearcher(searched), labels_(labels), to_hub_(searched.corner_count(), INFINITY) {}

  std::size_t scratch_bytes() const override {
    return CornerSearcher::scratch_bytes() + to_hub_.size() * sizeof(double);
  }

 private:
  using Entry = HubLabels::Entry;

  void begin_join(std::span<const Sighting> from_start,
                  std::span<const Sighting> from_goal) override {
    for (const auto sightings : {from_start, from_goal}) {
      for (const Sighting& seen : sightings) {
        const auto label = labels_.label(seen.flank);
        prefetch(label.data(), 0);
        prefetch(label.data(), cache_line / sizeof(Entry));
      }
    }
    for (const auto [flank, distance] : from_start) {
      for (const Entry& entry : labels_.label(flank))
        to_hub_[entry.hub] = std::min(to_hub_[entry.hub], distance + entry.distance);
    }
    up_ = nullptr;
    down_ = best_entry(from_goal);
    const Index hub = down_ != nullptr ? down_->hub : none;
    double least = INFINITY;
    for (const auto [flank, distance] : from_start) {
      for (const Entry& entry : labels_.label(flank)) {
        to_hub_[entry.hub] = INFINITY;
        if (entry.hub != hub || distance + entry.distance >= least) continue;
        least = distance + entry.distance;
        up_ = &entry;
      }
    }
  }

  /// Null if none has a hub that the start reaches.
  const Entry* best_entry(std::span<const Sighting> from_goal) const {
    const Entry* best = nullptr;
    double least = INFINITY;
    for (const auto [flank, distance] : from_goal) {
      for (const Entry& entry : labels_.label(flank)) {
        const double length = to_hub_[entry.hub] + entry.distance + distance;
        if (length >= least) [[likely]]
          continue;
        least = length;
        best = &entry;
      }
    }
    return best;
  }

  Status join(std::uint64_t /*budget*/, std::vector<Point>& route) override {
    if (down_ == nullptr) return Status::no_path;
    const auto climb = [&](const Entry& entry) {
      for (Index step = entry.step; step != none; step = labels_.steps[step].next)
        route.push_back(mesh.corner(labels_.steps[step].corner).at);
    };
    climb(*up_);
    route.pop_back();
    const auto risen = std::ssize(route);
    climb(*down_);
    std::reverse(route.begin() + risen, route.end());
    return Status::found;
  }

  const HubLabels& labels_;
  /// From the start. All are infinite between searches.
  std::vector<double> to_hub_;
  const Entry* up_ = nullptr;
  const Entry* down_ = nullptr;
};

/// A* over the taut paths of the graph.
class TautSearcher final : public CornerSearcher {
 public:
  TautSearcher(const SearchMesh& searched, const VisibilityGraph& graph)
      : CornerSearcher(searched), graph_(graph), records_(searched.corner_count()) {}

  std::size_t scratch_bytes() const override {
    return CornerSearcher::scratch_bytes() + records_.size() * sizeof(Record) + open_.bytes() +
           touched_.capacity() * sizeof(Index);
  }

 private:
  using Arc = VisibilityGraph::Arc;
  struct Record {
    double g = INFINITY;
    Index parent = none;
    bool sees_goal = false;
  };
  struct Arrival {
    Flank flank;
    Index onward;
    double g;
  };

  void begin_join(std::span<const Sighting> from_start,
                  std::span<const Sighting> from_goal) override {
    for (const Index corner : touched_) records_[corner] = {};
    touched_.clear();
    open_.clear();
    for (const Sighting& seen : from_goal) {
      records_[corner_of(seen.flank)].sees_goal = true;
      touched_.push_back(corner_of(seen.flank));
    }
    for (const auto [flank, length] : from_start)
      reach({flank, graph_.count_onward(mesh, start(), flank), length}, none, start());
  }

  void reach(Arrival arrival, Index parent, Point from) {
    const Index corner = corner_of(arrival.flank);
    Record& record = records_[corner];
    if (arrival.g * (1 + 1e-14) >= record.g) return;
    if (record.g == INFINITY) touched_.push_back(corner);
    record.g = arrival.g;
    record.parent = parent;
    if (arrival.onward == 0 && !record.sees_goal) return;
    const Point at = mesh.corner(corner).at;
    count(TraceEvent::Kind::generate, at, from, arrival.g);
    open_.push(arrival.g + distance(at, goal()), arrival);
  }

  Status join(std::uint64_t budget, std::vector<Point>& route) override {
    while (!open_.empty()) {
      const auto [flank, onward, g] = open_.top();
      const Index corner = corner_of(flank);
      const bool is_stale = g > records_[corner].g;
      // The estimate of such a corner is exact.
      if (!is_stale && records_[corner].sees_goal) {
        for (Index at = corner; at != none; at = records_[at].parent)
          route.push_back(mesh.corner(at).at);
        std::reverse(route.begin() + 1, route.end());
        return Status::found;
      }
      if (!is_stale && budget-- == 0) return Status::limit;
      open_.pop();
      if (is_stale) continue;
      const Point at = mesh.corner(corner).at;
      count(TraceEvent::Kind::expand, at, at, g);
      for (const Arc& arc : graph_.arcs_from(flank).first(onward))
        reach({arc.to, arc.onward, g + arc.length}, corner, at);
    }
    return Status::no_path;
  }

  const VisibilityGraph& graph_;
  /// By corner.
  std::vector<Record> records_;
  std::vector<Index> touched_;
  MinHeap<Arrival> open_;
};

class VisibilityPlanner final : public Planner {
 public:
  VisibilityPlanner(const Problem& problem, double max_mb, const ProgressCallback& on_progress)
      : max_mb_(max_mb), mesh_(problem) {
    const auto max_bytes = static_cast<std::size_t>(max_mb * 1e6);
    graph_ = VisibilityGraph::of(mesh_, max_bytes, [&](double share) { on_progress(share / 2); });
    if (graph_) {
      labels_ = HubLabels::of(mesh_, *graph_, max_bytes,
                              [&](double share) { on_progress((1 + share) / 2); });
    }
    if (labels_) graph_.reset();
    prepare_ns_ = clock_.elapsed_ns() - build_ns_;
  }

  std::unique_ptr<Searcher> make_searcher() const override {
    if (labels_) return std::make_unique<LabelSearcher>(mesh_, *labels_);
    if (graph_) return std::make_unique<TautSearcher>(mesh_, *graph_);
    return make_polyanya_searcher(mesh_);
  }

  Preparation preparation() const override {
    return {build_ns_, mesh_.bytes(), prepare_ns_,
            (labels_ ? labels_->bytes() : 0) + (graph_ ? graph_->bytes() : 0)};
  }

  std::string caveat() const override {
    if (labels_) return "";
    return fmt::format("its {} would pass max-mb={}, so it ran {}, which is as exact but slower",
                       graph_ ? "index" : "visibility graph", max_mb_,
                       graph_ ? "A* on the visibility graph" : "polyanya");
  }

 private:
  double max_mb_;
  Stopwatch clock_;
  SearchMesh mesh_;
  std::int64_t build_ns_ = clock_.elapsed_ns();
  std::int64_t prepare_ns_ = 0;
  std::optional<VisibilityGraph> graph_;
  std::optional<HubLabels> labels_;
};

}  // namespace

std::unique_ptr<Planner> plan_visibility_ch(const Problem& problem, double max_mb,
                                            const ProgressCallback& on_progress) {
  return std::make_unique<VisibilityPlanner>(problem, max_mb, on_progress);
}

}  // namespace navbench::detail::any_angle
