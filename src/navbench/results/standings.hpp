// How algorithms rank on each family of maps. Every ratio of times is taken between runs that were
// side by side, and only then averaged, so jobs may come from different machines.
#pragma once

#include <map>
#include <span>

#include "navbench/results/ratio.hpp"

namespace navbench::detail {

/// What the suite said, or else the word that the map's name begins with: "maze" for maze512-4.map.
std::string family_of(const Run& run);

/// One algorithm on a family.
struct Standing {
  std::string algo{};
  /// What tables call it.
  std::string label{};
  /// It guarantees the cheapest path of grid moves on every map.
  bool is_optimal = true;
  /// The same for the shortest path in any direction.
  bool is_euclidean_optimal = true;
  std::size_t maps = 0;

  // Sums over the maps.
  std::size_t queries = 0;
  std::size_t found = 0;
  std::size_t wrong = 0;
  std::optional<std::uint64_t> expanded = 0;
  std::int64_t time_ns = 0;
  /// Building and preparing.
  std::int64_t setup_ns = 0;

  /// On the map that took most.
  std::uint64_t bytes = 0;
  /// The mean over the maps of `Summary::length_ratio`, where that is no Euclidean one.
  std::optional<double> length_ratio{};
  /// The mean over the maps of `Summary::mean_excess`, and the worst on any.
  std::optional<double> mean_excess{};
  std::optional<double> worst_excess{};
  /// Why it cannot win, as in "gave wrong answers". Empty if it can.
  std::string unranked{};

  /// The geometric mean of its time over that of the family's winner.
  std::optional<Ratio> relative_time{};
  /// The labels of the others whose time on the family cannot be told from its own.
  std::vector<std::string> level_with{};
  std::string twin{};
  bool twin_differs = false;
  /// The geometric mean of the twin's time over its own.
  std::optional<Ratio> speed_up{};
};

struct Family {
  std::string name;
  Rules rules;
  std::size_t maps = 0;
  /// The winner first, then the others that are ranked, fastest first, and then the rest.
  std::vector<Standing> standings{};
};

/// Keeps a few numbers for each run, and no queries.
class Standings {
 public:
  /// `runs` were side by side. Those of one name and one set of rules make a family.
  void add(std::span<const Run> runs, const std::string& family);

  /// In the order first added.
  std::vector<Family> families() const;

 private:
  struct Mean {
    double sum = 0;
    std::size_t count = 0;

    void add(double value) {
      sum += value;
      ++count;
    }
    std::optional<double> value() const;
  };

  struct Entry {
    Standing standing;
    Mean length_ratio;
    Mean excess;
    RatioMean speed_up;
    bool left_unsolved = false;
    /// Its time over that of each algorithm that it ran beside.
    std::map<std::string, RatioMean> times_over;
  };

  struct Tally {
    Family family;
    std::vector<Entry> entries{};
  };

  static void add_run(Entry& entry, const Run& run, const Summary& summary,
                      std::span<const Run> beside);
  static std::optional<Ratio> time_over(const Entry& entry, const Entry& other);
  static Family ranked(const Tally& tally);

  std::vector<Tally> tallies_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
};

}  // namespace navbench::detail
