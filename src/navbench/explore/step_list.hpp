// What is made of a trace as it comes, since one of a million expansions is too large to keep.
#pragma once

#include <span>
#include <unordered_map>

#include "navbench/core/query.hpp"
#include "navbench/core/trace.hpp"
#include "navbench/explore/atlas.hpp"

namespace navbench::detail::explore {

using Events = std::span<const TraceEvent>;

/// How the nodes of a search are best shown.
enum class StepKind : std::uint8_t { none, cells, points, intervals };

class StepSurvey {
 public:
  StepSurvey(Ends ends, bool has_cells) : ends_(ends), are_cells_(has_cells) {}

  void add(Events events);

  StepKind kind(bool may_be_cells) const;
  bool has_begun_at_start() const { return from_start_; }
  bool has_begun_at_goal() const { return from_goal_; }

 private:
  /// More nodes than this are shown as cells, however far apart.
  static constexpr std::size_t most_sparse = 20'000;

  Ends ends_;
  std::size_t count_ = 0;
  bool are_cells_;
  bool are_sparse_ = false;
  bool has_intervals_ = false;
  bool from_start_ = false;
  bool from_goal_ = false;
};

/// The cells of a slice at the end of a search: 1 if open, and 2 to 255 if closed, first to last.
class StepPicture {
 public:
  StepPicture(const Slice& slice, std::uint64_t expansions);

  void add(Events events);
  const Raster& raster() const { return raster_; }

 private:
  Slice slice_;
  Raster raster_;
  double shades_each_;
  std::uint64_t expanded_ = 0;
};

/// A trace whose nodes have numbers.
struct StepList {
  /// By node. `spans` is empty unless some are intervals.
  std::vector<Position> points{};
  std::vector<Position> spans{};
  /// By event.
  std::vector<std::uint8_t> expands{};
  std::vector<std::uint32_t> nodes{};
  std::vector<std::uint32_t> parents{};
  std::vector<double> g{};
  std::vector<double> f{};
  /// The event of each expansion.
  std::vector<std::uint32_t> step_starts{};
};

class StepLister {
 public:
  explicit StepLister(std::size_t expected_events);

  void add(Events events);
  std::size_t events() const { return list_.nodes.size(); }
  StepList finish() &&;

 private:
  /// A point, and of an interval its span and its root.
  using Key = std::array<double, 9>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  /// Cells that lie in a row share an entry, so that most lookups stay in the cache.
  using Row = std::array<std::uint32_t, 16>;

  std::uint32_t number_of(Position point, Position span = {}, Position root = {});

  StepList list_;
  /// These hold one more than a node's number, and 0 for none.
  std::unordered_map<std::uint64_t, Row> rows_;
  std::unordered_map<Key, std::uint32_t, KeyHash> others_;
};

}  // namespace navbench::detail::explore
