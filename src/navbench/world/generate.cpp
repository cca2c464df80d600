#include "navbench/world/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/world/generate_kinds.hpp"

namespace navbench::detail {
namespace {

void check_knob(const Generator& generator, const std::string& name, double value) {
  const auto knob = std::ranges::find(generator.knobs, name, &Knob::name);
  if (knob == generator.knobs.end()) {
    std::string own;
    for (const Knob& known : generator.knobs) own += (own.empty() ? "--" : ", --") + known.name;
    throw InputError(fmt::format("--{} does not apply to {}, which takes {}", printable(name),
                                 generator.name, own));
  }
  constexpr int longest = 4096;
  if (knob->is_length && (value < 1 || value > longest || value != std::floor(value))) {
    throw InputError(
        fmt::format("--{} takes a whole number from 1 to {}, not {}", name, longest, value));
  }
  if (!knob->is_length && (std::isnan(value) || value < 0 || value > 1)) {
    throw InputError(fmt::format("--{} takes a number from 0 to 1, not {}", name, value));
  }
}

Recipe completed(const Generator& generator, Recipe recipe) {
  if (generator.dimensions() == 3) {
    Voxels::check_size(recipe.size);
  } else if (recipe.size.depth == 1) {
    Grid::check_size(recipe.size.width, recipe.size.height);
  } else {
    throw InputError(fmt::format("{} makes a 2D map, which has no depth", generator.name));
  }
  for (const auto& [name, value] : recipe.knobs) check_knob(generator, name, value);
  for (const Knob& knob : generator.knobs) recipe.knobs.emplace(knob.name, knob.default_value);
  return recipe;
}

}  // namespace

std::vector<Generator> generators() {
  return {maze_generator(),      rooms_generator(),    random_generator(), caves_generator(),
          asteroids_generator(), building_generator(), roads_generator()};
}

Generator find_generator(std::string_view name) {
  std::vector<std::string> names;
  for (const Generator& generator : generators()) {
    if (generator.name == name) return generator;
    names.push_back(generator.name);
  }
  throw InputError(unknown_name("kind of map", name, names));
}

World generate(const Generator& generator, Recipe recipe) {
  Random random(recipe.seed);
  return generator.draw(completed(generator, std::move(recipe)), random);
}

WeightedGraph generate_graph(const Generator& generator, Recipe recipe) {
  Random random(recipe.seed);
  return generator.draw_graph(completed(generator, std::move(recipe)), random);
}

}  // namespace navbench::detail
