// Searching a world with any of navbench's algorithms.
#pragma once

#include <array>
#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/claims.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/from_walls.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

namespace detail {
class Engine;
}

/// The names that `navbench list` shows.
std::vector<std::string> algorithm_names();

/// One algorithm, prepared for one world. It serves one thread at a time: `fork` one for each.
class Pathfinder {
 public:
  /// `algorithm` is a name with any options, as in "astar:weight=1.5". Throws InputError if it is
  /// unknown, or does not support the rules on this world.
  explicit Pathfinder(const World& world, std::string_view algorithm = "astar",
                      const Rules& rules = {});
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  /// A pathfinder with scratch memory of its own, which shares all that was prepared.
  Pathfinder fork() const;

  /// Searches within the budget of the rules. Every outcome is a status, and none an exception.
  Result search(Cell start, Cell goal);
  Result search(Cell start, Cell goal, const Budget& budget);

  /// One search for the cheapest of several goals, such as a vector of them. The path ends at the
  /// one that it reached. Throws InputError if there are none, or if the algorithm takes only one.
  template <std::convertible_to<std::span<const Cell>> Goals>
  Result search(Cell start, const Goals& goals) {
    return search_several(start, goals, std::nullopt);
  }
  template <std::convertible_to<std::span<const Cell>> Goals>
  Result search(Cell start, const Goals& goals, const Budget& budget) {
    return search_several(start, goals, budget);
  }

  /// Goes on with a search that ended as `limit` or `timeout`, if `claims().resumable`. The budget
  /// is for this call, and the counters are totals.
  Result resume(const Budget& budget = {});

  /// Puts these in place of the rules' obstacles, until the next call. The world is untouched, and
  /// only a pathfinder's first obstacles make it prepare again. Throws InputError if it refuses.
  void avoid(std::vector<Obstacle> obstacles);

  /// Moves on to the world that these edits make, in one update. Forks stay where they are, and
  /// may be searching meanwhile. A search that had stopped cannot be resumed. Throws InputError,
  /// and changes nothing, if the algorithm refuses the new world.
  void edit(std::span<const Edit> edits);
  void block(Box box) { edit(std::array{Edit{box, true}}); }
  void clear(Box box) { edit(std::array{Edit{box, false}}); }
  /// The version that it searches.
  World world() const;

  Claims claims() const;

 private:
  explicit Pathfinder(std::unique_ptr<detail::Engine> engine);

  Result search_several(Cell start, std::span<const Cell> goals,
                        const std::optional<Budget>& budget);

  std::unique_ptr<detail::Engine> engine_;
};

}  // namespace navbench
