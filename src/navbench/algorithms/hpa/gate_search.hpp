// A* over the gates of the clusters.
//
// A node is a gate by which a path leaves its cluster. Expanding it crosses the border and goes on
// to every gate of the next cluster, so the gates by which paths enter are never queued.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "navbench/algorithms/hpa/hierarchy.hpp"
#include "navbench/core/query.hpp"

namespace navbench::detail::hpa {

class GateSearch {
 public:
  /// What it costs to get between the endpoints and the gates of their clusters.
  struct Ends {
    std::vector<double> from_start;
    std::vector<double> to_goal;
    /// From the one to the other, if they share a cluster and a path within it.
    double within = unreached;
  };
  /// A gate of a cluster, by their numbers.
  struct Place {
    std::uint32_t cluster = 0;
    std::uint32_t gate = 0;
  };

  GateSearch(const Ground& ground, const Hierarchy& hierarchy);
  /// Moves on to later versions.
  void follow(const Ground& ground, const Hierarchy& hierarchy);

  /// `ends` must outlast the search.
  void begin(Query query, const Ends& ends, Tally& tally);
  /// False if the tally was spent before the end.
  bool advance(Tally& tally);

  double best_cost() const { return best_; }
  bool has_arrived() const { return best_ != unreached; }
  /// The gate by which the best path last leaves a cluster, if it leaves any.
  std::optional<Place> last_exit() const { return known(last_exit_); }
  std::optional<Place> exit_before(Place exit) const { return known(parents_[record_of(exit)]); }
  Place twin_of(Place exit) const;

  std::size_t bytes() const;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr Place nowhere{none, none};

  struct Entry {
    double key;
    /// The entry is stale once its gate's cost is lower.
    double cost;
    Place place;
  };

  static std::optional<Place> known(Place place) {
    return place.cluster == none ? std::nullopt : std::optional(place);
  }
  std::size_t record_of(Place place) const { return first_records_[place.cluster] + place.gate; }
  const Gate& gate_at(Place place) const {
    return (*hierarchy_)[place.cluster].gates()[place.gate];
  }
  double estimate(Cell cell) const {
    return hierarchy_->least_factor() * ground_->span(query_.goal - cell);
  }

  void add_records(std::uint32_t cluster);
  void expand(const Entry& entry, Tally& tally);
  void spread(std::uint32_t cluster, double cost, std::span<const double> onward, Place parent,
              Tally& tally);

  const Ground* ground_;
  const Hierarchy* hierarchy_;
  const Ends* ends_ = nullptr;
  Query query_;
  std::uint32_t goal_cluster_ = 0;
  double best_ = unreached;
  Place last_exit_ = nowhere;

  /// A cluster's gates get records when the search first enters it.
  std::vector<std::uint32_t> first_records_;
  std::vector<std::uint32_t> entered_;
  std::vector<double> costs_;
  std::vector<Place> parents_;
  KeyRing<Entry> open_;
  /// The bucket in hand, and how many of its entries are done.
  std::vector<Entry> batch_;
  std::size_t done_ = 0;
};

}  // namespace navbench::detail::hpa
