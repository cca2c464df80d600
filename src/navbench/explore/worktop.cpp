#include "navbench/explore/worktop.hpp"

#include <fmt/format.h>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail::explore {
namespace {

constexpr std::size_t most_ready = 4;

World painted_grid(const World& world, const std::vector<PaintRun>& paint) {
  Box box = paint.front().box();
  for (const PaintRun& run : paint) box = hull(box, run.box());
  const Extent size = extent_of(box);
  std::string letters;
  letters.reserve(size.cells());
  for (int y = box.low.y; y <= box.high.y; ++y)
    letters += world.grid()->row(y).substr(box.low.x, size.width);
  for (const auto& [first, length, letter] : paint) {
    const Cell at = first - box.low;
    std::fill_n(letters.begin() + std::ptrdiff_t{at.y} * size.width + at.x, length, letter);
  }
  return world.patched(box.low, {size.width, size.height, letters});
}

World painted_voxels(const World& world, const std::vector<PaintRun>& paint) {
  VoxelsBuilder builder(*world.voxels());
  for (const PaintRun& run : paint) {
    if (run.letter != Terrain::open_letter && run.letter != Terrain::wall_letter)
      throw InputError("voxels are painted with . or @, and have no terrain");
    builder.fill(run.box(), run.letter == Terrain::wall_letter);
  }
  return std::move(builder).build();
}

Rules without_obstacles(Rules rules) {
  rules.obstacles.clear();
  return rules;
}

/// The options that let an index grow as large as they say, before any progress is told.
void check_memory(const Choice& choice, const Map& map, const RequestLimits& limits) {
  const Options& options = choice.options;
  double mb = options.has("max-mb") && options.was_given("max-mb") ? options.number("max-mb") : 0;
  if (choice.algorithm.name == "landmarks") {
    const double bytes_each = map->graph() != nullptr ? 16.0 * map->graph()->vertices()
                              : map->has_cells()
                                  ? 4.0 * static_cast<double>(map->cells().extent().cells())
                                  : 0;
    mb = options.number("count") * bytes_each / 1e6;
  }
  if (mb <= limits.search_mb) return;
  throw InputError(fmt::format(
      "{} may take {:.0f} MB, and explore allows {:.0f}: navbench run has no such limit",
      printable(choice.typed), mb, limits.search_mb));
}

void check_suits(const Choice& choice, const Problem& problem) {
  if (const Refusal refusal = choice.refusal(problem))
    throw InputError(fmt::format("{} {}", printable(choice.typed), *refusal));
}

}  // namespace

Map painted(const Map& map, const std::vector<PaintRun>& paint) {
  if (paint.empty()) return map;
  const World& world = map->cells("painting");
  for (const PaintRun& run : paint) {
    if (world.extent().contains(run.box().high)) continue;
    throw InputError(fmt::format("the run of paint at {} leaves the map, which is {}",
                                 to_string(run.first, 3), map->size()));
  }
  return world.grid() != nullptr ? painted_grid(world, paint) : painted_voxels(world, paint);
}

Worktop::Worktop(Opening opening)
    : opening_(std::move(opening)),
      atlas_(opening_.map),
      problem_{opening_.map, opening_.map->resolved(opening_.rules)},
      letters_(letters_of(opening_.map)) {
  opening_.rules = problem_.rules;
  if (opening_.algos.size() > 2) {
    throw InputError(fmt::format("explore shows one or two algorithms, not {}; compare takes more",
                                 opening_.algos.size()));
  }
  if (opening_.rules.obstacles.size() > limits().obstacles)
    throw InputError(fmt::format("explore takes at most {} obstacles", limits().obstacles));
  if (opening_.algos.empty()) {
    const bool is_any_angle =
        opening_.map->polygons() != nullptr || opening_.rules.endpoints == Endpoints::corners;
    opening_.algos = {is_any_angle ? "polyanya" : "astar"};
  }
  for (std::string& typed : opening_.algos) {
    typed = std::string(trimmed(typed));
    check_suits(first_choices_.emplace_back(opening_.registry.choose(typed)), problem_);
  }
  slice_for({});
}

Letters letters_of(const Map& map) {
  Letters letters;
  if (map->kind() != WorldKind::grid) return letters;
  std::array<bool, 256> seen{};
  const Grid& grid = *map->cells().grid();
  for (int y = 0; y < grid.height(); ++y) {
    for (const unsigned char letter : grid.row(y)) seen[letter] = true;
  }
  for (std::size_t letter = 0; letter < seen.size(); ++letter) letters[letter] = seen[letter];
  return letters;
}

void check_meanings(const Letters& letters, const Terrain& terrain) {
  for (std::size_t code = 0; code < letters.size(); ++code) {
    const std::string letter(1, static_cast<char>(code));
    if (!letters[code] || terrain.has_meaning(letter[0])) continue;
    throw RuleRefusal(fmt::format("the letter {} on the map has no meaning: give it one in --costs",
                                  quote(letter)),
                      {"costs"});
  }
}

void Worktop::take(const Request& request, std::function<bool()> is_stopped) {
  is_stopped_ = std::move(is_stopped);
  check_not_stopped();
  const bool is_repainted = request.paint != paint_;
  const Map map = is_repainted ? painted(opening_.map, request.paint) : problem_.map;
  const Letters letters = is_repainted ? letters_of(map) : letters_;
  Rules rules = rules_of(request, opening_);
  check_meanings(letters, rules.terrain);
  if (is_repainted || without_obstacles(rules) != without_obstacles(problem_.rules)) {
    ready_.clear();
    passable_.reset();
    islands_.reset();
    octree_.reset();
  }
  if (is_repainted) paint_ = request.paint;
  letters_ = letters;
  problem_ = {map, std::move(rules)};
}

void Worktop::check_not_stopped() const {
  if (is_stopped()) throw Stopped();
}

std::optional<Slice> Worktop::slice_for(const Request& request) const {
  auto slice = atlas_.slice(request.slice, request.ends.start);
  if (slice && slice->cells() > limits().cells) {
    throw InputError(fmt::format(
        "explore shows at most {} cells at a time, and this would be {}: navbench render draws any "
        "map",
        grouped(limits().cells), grouped(slice->cells())));
  }
  return slice;
}

Choice Worktop::choose(const std::string& typed) const {
  const auto first = std::ranges::find(first_choices_, typed, &Choice::typed);
  if (first != first_choices_.end()) return *first;
  // The registry opens a plug-in as soon as it is chosen.
  const auto& algorithms = opening_.registry.algorithms();
  const auto named =
      std::ranges::find(algorithms, trimmed(split(typed, ':').front()), &Algorithm::name);
  if (named != algorithms.end() && named->needs_a_file()) {
    throw InputError(fmt::format(
        "{} reads a file, so the page cannot choose it or change its options: give it when you "
        "start explore",
        named->name));
  }
  Choice choice = opening_.registry.choose(typed);
  check_memory(choice, problem_.map, limits());
  return choice;
}

Preparing Worktop::preparing() const {
  const std::scoped_lock lock(preparing_mutex_);
  return preparing_;
}

void Worktop::tell(Preparing preparing) {
  const std::scoped_lock lock(preparing_mutex_);
  preparing_ = std::move(preparing);
}

Engine Worktop::prepare(const Choice& choice) {
  tell({choice.typed});
  const Stopwatch clock;
  return {problem_.map, problem_.rules, choice, [&](double share) {
            check_not_stopped();
            tell({choice.typed, share});
            if (static_cast<double>(clock.elapsed_ns()) < limits().prepare_ms * 1e6) return;
            throw InputError(fmt::format(
                "{} was {:.0f}% prepared at explore's limit of {}: navbench run has no such limit",
                printable(choice.typed), 100 * share, duration(limits().prepare_ms * 1e6)));
          }};
}

Ready& Worktop::ready(const std::string& typed) {
  const std::vector<Obstacle>& obstacles = problem_.rules.obstacles;
  const auto kept = std::ranges::find_if(ready_, [&](const Ready& ready) {
    return ready.typed == typed && ready.avoids != obstacles.empty();
  });
  if (kept != ready_.end()) {
    ready_.splice(ready_.begin(), ready_, kept);
  } else {
    const Choice choice = choose(typed);
    check_suits(choice, problem_);
    if (ready_.size() == most_ready) ready_.pop_back();
    Ready made{typed, !obstacles.empty()};
    try {
      made.engine.emplace(prepare(choice));
    } catch (const InputError& error) {
      // Kept, or each drag would wait for it to fail again.
      made.failure = error.what();
    } catch (...) {
      tell({});
      throw;
    }
    tell({});
    ready_.push_front(std::move(made));
  }
  Ready& ready = ready_.front();
  if (!ready.engine) throw InputError(ready.failure);
  if (ready.engine->obstacles() != obstacles) ready.engine->avoid(obstacles);
  return ready;
}

const Map& Worktop::passable() {
  if (!passable_) passable_ = problem_.map->passable(problem_.rules);
  return *passable_;
}

const Islands& Worktop::islands() {
  const Rules& rules = problem_.rules;
  if (!islands_) islands_.emplace(BitRows(passable()->cells(), rules.terrain), rules.cut_corners);
  return *islands_;
}

const Octree& Worktop::octree(int min_leaf) {
  if (!octree_ || octree_->min_leaf() != min_leaf)
    octree_.emplace(*passable()->cells().voxels(), min_leaf);
  return *octree_;
}

}  // namespace navbench::detail::explore
