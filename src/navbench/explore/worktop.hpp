// All that is kept from one request to the next: the painted map, and what was prepared for it.
#pragma once

#include <bitset>
#include <functional>
#include <list>
#include <mutex>

#include "navbench/explore/atlas.hpp"
#include "navbench/explore/request.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/octree.hpp"

namespace navbench::detail::explore {

/// Thrown to leave work that was told to stop.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

/// Throws InputError.
Map painted(const Map& map, const std::vector<PaintRun>& paint);

/// Those on a grid, by their codes.
using Letters = std::bitset<256>;
Letters letters_of(const Map& map);
/// Throws RuleRefusal.
void check_meanings(const Letters& letters, const Terrain& terrain);

struct Preparing {
  /// Empty while none is being prepared.
  std::string algo{};
  double share = 0;
};

/// An algorithm that has been prepared, or has failed to be.
struct Ready {
  std::string typed;
  bool avoids = false;
  std::optional<Engine> engine{};
  std::string failure{};
  bool has_searched = false;
  /// Made when a trace first needs it.
  Estimate heuristic{};
};

class Worktop {
 public:
  /// Throws InputError for an algorithm that does not suit the map and the rules.
  explicit Worktop(Opening opening);

  /// Its rules are resolved, and it has algorithms.
  const Opening& opening() const { return opening_; }
  const RequestLimits& limits() const { return opening_.limits; }
  const Atlas& atlas() const { return atlas_; }

  /// Moves on to the paint and the rules of a request. Throws InputError, and then stays as it was.
  void take(const Request& request, std::function<bool()> is_stopped);
  bool is_stopped() const { return is_stopped_(); }
  /// Throws Stopped.
  void check_not_stopped() const;

  const Problem& problem() const { return problem_; }
  bool is_painted() const { return !paint_.empty(); }
  bool has_letter(char letter) const { return letters_[static_cast<unsigned char>(letter)]; }
  /// Throws InputError if it has too many cells.
  std::optional<Slice> slice_for(const Request& request) const;

  /// Reads no file. Throws InputError.
  Choice choose(const std::string& typed) const;
  /// With an engine, which has the obstacles. It lasts until the next call. Throws InputError.
  Ready& ready(const std::string& typed);

  /// Any thread may ask, at any time.
  Preparing preparing() const;

  const Map& passable();
  /// These two are of the passable cells.
  const Islands& islands();
  const Octree& octree(int min_leaf);

 private:
  Engine prepare(const Choice& choice);
  void tell(Preparing preparing);

  Opening opening_;
  Atlas atlas_;
  /// Those of the opening, whose files have been read.
  std::vector<Choice> first_choices_;
  std::function<bool()> is_stopped_ = [] { return false; };
  mutable std::mutex preparing_mutex_;
  Preparing preparing_;

  std::vector<PaintRun> paint_;
  Problem problem_;
  Letters letters_;
  /// The rest holds for these paint and rules, with any obstacles. The last used comes first.
  std::list<Ready> ready_;
  std::optional<Map> passable_;
  std::optional<Islands> islands_;
  std::optional<Octree> octree_;
};

}  // namespace navbench::detail::explore
