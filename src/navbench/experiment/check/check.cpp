#include "navbench/experiment/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/check/graph_trials.hpp"
#include "navbench/experiment/check/shrink.hpp"

namespace navbench::detail {
namespace {

std::vector<Rules> rules_to_try(const CheckOptions& options) {
  std::vector<Rules> tried;
  for (const int dimensions : {2, 3}) {
    const int straight_moves = 2 * dimensions;
    for (const Rules& rules :
         options.rules ? std::vector{*options.rules}
                       : std::vector<Rules>{{}, {.moves = straight_moves}, {.cut_corners = true}}) {
      const bool suits = rules.moves == 0 || rules.dimensions() == dimensions;
      if (suits) tried.push_back(resolved(rules, dimensions));
    }
  }
  return tried;
}

/// Maps that have caught other pathfinders out: corners, gaps, edges, and first contacts that are
/// not the best. Rows are split by '/'.
std::vector<Trial> hard_cases(const Rules& rules) {
  std::vector<Trial> cases;
  for (const std::string_view picture :
       {".", "..", ".@/..", ".@/@.", "..@./..@.", "..@./....", ".../.../...", "..@/.@./@..",
        "...../.@.../.....", "...../.@.../...../.....", "...../.@@@./.@.@./.@.@./...@."}) {
    const auto rows = split(picture, '/');
    Trial& trial = cases.emplace_back(
        Trial{rules, {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, ""});
    for (const std::string_view row : rows) trial.letters += row;
  }
  return cases;
}

/// Maps grow with `share`, so that a fault is first met on a small one. Some of the later ones are
/// strips whose length is near a multiple of a word's bits.
Trial random_map(const Rules& rules, double share, Random& random) {
  Trial trial{rules, {}, ""};
  const bool is_flat = trial.dimensions() == 2;
  const int largest = 3 + static_cast<int>(share * share * (is_flat ? 45 : 10));
  const auto side = [&] { return random.between(largest / 2, largest); };
  trial.extent = {side(), side(), is_flat ? 1 : side()};
  if (share > 0.5 && random.chance(0.2)) {
    trial.extent = {32 * random.between(1, 4) + random.between(-1, 1), random.between(1, 5),
                    is_flat ? 1 : 2};
    if (random.chance(0.5)) std::swap(trial.extent.width, trial.extent.height);
  }
  const double density = random.fraction() * random.fraction() * (is_flat ? 0.6 : 0.9);
  trial.letters.resize(trial.extent.cells());
  for (char& letter : trial.letters) {
    letter = random.chance(density) ? Terrain::wall_letter : Terrain::open_letter;
  }
  const std::vector<Cell> cells = trial.cells();
  for (int walls = random.between(0, largest / 4); walls > 0; --walls) {
    const Cell step = random.chance(0.5) ? Cell{1, random.between(-1, 1)} : Cell{0, 1};
    Cell at = cells[random.below(cells.size())];
    for (int left = side(); left > 0 && trial.extent.contains(at); --left, at = at + step) {
      trial.at(at) = Terrain::wall_letter;
    }
  }
  return trial;
}

/// The map with the query and the answer's path on it, and a key.
std::string draw(const Counterexample& found) {
  Trial marked = found.trial;
  const std::vector<Position>& points = found.answer.result.path.points;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto [from, to] = std::pair(points[i - 1], points[i]);
    const double span =
        std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), std::abs(to.z - from.z), 1.0});
    // A wrong path may go anywhere.
    for (int step = 0; step <= std::min(span, 1e4); ++step) {
      const auto along = [&](double a, double b) {
        return static_cast<int>(std::lround(std::clamp(a + (b - a) * step / span, -1.0, 1e6)));
      };
      const Cell cell{along(from.x, to.x), along(from.y, to.y), along(from.z, to.z)};
      if (marked.extent.contains(cell)) marked.at(cell) = found.trial.is_free(cell) ? '*' : 'X';
    }
  }
  marked.at(found.answer.query.goal) = 'G';
  marked.at(found.answer.query.start) = 'S';

  std::string picture;
  for (const Cell cell : marked.cells()) {
    if (cell.x == 0 && cell.y == 0 && marked.dimensions() == 3)
      picture += fmt::format("  z = {}\n", cell.z);
    picture += fmt::format("{}{}{}", cell.x == 0 ? "    " : " ", marked.at(cell),
                           cell.x + 1 == marked.extent.width ? "\n" : "");
  }
  picture += "\n  S start, G goal, @ wall";
  if (points.size() > 1) picture += ", * its path, X its path in a wall";
  return picture + "\n";
}

class Hunt {
 public:
  Hunt(const Registry& registry, const Choice& choice, const CheckOptions& options)
      : registry_(registry), choice_(choice), options_(options), random_(options.seed) {}

  CheckOutcome run() && {
    if (!options_.only_graphs) {
      for (const Rules& rules : rules_to_try(options_)) {
        if (takes({Trial{rules, {1, 1}, "."}.world(), rules})) outcome_.rules.push_back(rules);
      }
    }
    const bool takes_graphs = !options_.rules && takes({WeightedGraph(1, {}, {2, {0, 0}}), {}});
    if (outcome_.rules.empty() && !takes_graphs)
      throw InputError(fmt::format("{} {}", printable(choice_.typed), *first_refusal_));
    parts_ = (outcome_.rules.empty() ? 0 : 1) + (takes_graphs ? 1 : 0);
    if (!outcome_.rules.empty()) try_cells();
    if (takes_graphs && !outcome_.counterexample) try_graphs();
    return std::move(outcome_);
  }

 private:
  bool takes(const Problem& problem) {
    const Refusal refusal = choice_.refusal(problem);
    if (!first_refusal_) first_refusal_ = refusal;
    return !refusal;
  }

  double share_of(std::size_t done) const {
    return static_cast<double>(done) / static_cast<double>(options_.maps);
  }

  /// Each attempt at a hang takes seconds.
  bool may_shrink(const Stopwatch& since_found) const {
    options_.on_progress(1);
    return since_found.elapsed_ns() < 30'000'000'000;
  }

  void try_cells() {
    std::optional<Counterexample> found;
    const auto check = [&](Trial trial) {
      if (found) return;
      // Queries on a tiny map cost next to nothing.
      trial.choose_queries(trial.letters.size() <= 36 ? 400 : 50, random_);
      ++outcome_.maps;
      outcome_.queries += trial.queries.size();
      found = try_on(registry_, choice_, std::move(trial));
    };
    for (const Rules& rules : outcome_.rules) std::ranges::for_each(hard_cases(rules), check);
    for (std::size_t i = 0; i < options_.maps && !found; ++i) {
      options_.on_progress(share_of(i) / parts_);
      check(random_map(outcome_.rules[i % outcome_.rules.size()], share_of(i), random_));
    }
    if (!found) return;
    const Stopwatch clock;
    const Counterexample least = shrink(*found, [&](const Trial& smaller) {
      return may_shrink(clock) ? try_on(registry_, choice_, smaller) : std::nullopt;
    });
    outcome_.counterexample = {least.trial.world(), least.trial.rules, least.trial.queries,
                               least.answer, draw(least)};
  }

  void try_graphs() {
    const auto attempt = [this](const Map& map, std::vector<Query> queries) {
      return find_wrong_answer(registry_, choice_, {map, {}}, std::move(queries));
    };
    const bool needs_coordinates = !takes({WeightedGraph(1, {}), {}});
    for (std::size_t i = 0; i < options_.maps; ++i) {
      options_.on_progress((parts_ - 1 + share_of(i)) / parts_);
      const Map map = random_graph(share_of(i), needs_coordinates || i % 4 != 0, random_);
      const std::vector<Query> queries = queries_on(*map->graph(), 100, random_);
      ++outcome_.graphs;
      outcome_.queries += queries.size();
      const auto found = attempt(map, queries);
      if (!found) continue;
      const Stopwatch clock;
      outcome_.counterexample =
          shrink_graph(*found, [&](const Map& smaller, std::vector<Query> asked) {
            return may_shrink(clock) ? attempt(smaller, std::move(asked)) : std::nullopt;
          });
      return;
    }
  }

  const Registry& registry_;
  const Choice& choice_;
  const CheckOptions& options_;
  Random random_;
  CheckOutcome outcome_;
  Refusal first_refusal_;
  /// Cells are one part of the work, and graphs another.
  int parts_ = 0;
};

}  // namespace

CheckOutcome check_algorithm(const Registry& registry, const Choice& choice,
                             const CheckOptions& options) {
  return Hunt(registry, choice, options).run();
}

}  // namespace navbench::detail
