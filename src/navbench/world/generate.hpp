// Maps made from a seed. One recipe gives the same cells on every platform.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/random.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/kind.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// A number that shapes one kind of map.
struct Knob {
  std::string name;
  std::string help;
  double default_value;
  /// A length is a whole number of cells, from 1. Anything else is a share, from 0 to 1.
  bool is_length = false;
};

struct Recipe {
  static constexpr std::uint64_t default_seed = 1;

  Extent size;
  std::uint64_t seed = default_seed;
  /// By name. Those left out take their defaults.
  std::map<std::string, double> knobs{};

  int length(const std::string& knob) const { return static_cast<int>(knobs.at(knob)); }
  double share(const std::string& knob) const { return knobs.at(knob); }
};

struct Generator {
  std::string name;
  std::string summary;
  WorldKind kind;
  Extent default_size;
  std::vector<Knob> knobs;
  /// Gets a recipe that is checked and has every knob.
  World (*draw)(const Recipe&, Random&);
  /// In its place, for a graph.
  WeightedGraph (*draw_graph)(const Recipe&, Random&) = nullptr;

  /// Of its size.
  int dimensions() const { return kind == WorldKind::voxels ? 3 : 2; }
};

std::vector<Generator> generators();

/// Throws InputError, with the nearest name for a mistyped one.
Generator find_generator(std::string_view name);

/// Each is for generators of its kind. They throw InputError if the size or a knob does not suit.
World generate(const Generator& generator, Recipe recipe);
WeightedGraph generate_graph(const Generator& generator, Recipe recipe);

}  // namespace navbench::detail
