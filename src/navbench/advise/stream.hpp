// The requests and edits of a game, frame by frame. Every candidate gets the same ones.
#pragma once

#include <string>
#include <vector>

#include "navbench/advise/game.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"

namespace navbench::detail::advice {

struct Stream {
  struct Request {
    int frame;
    /// Its place in `trips`.
    std::uint32_t trip;
  };
  struct Door {
    int frame;
    Change change;
  };

  std::string map_name;
  Problem problem;
  /// What the agents do, as a sentence.
  std::string source{};
  std::uint64_t agents = 0;
  double fps = 0;
  int frames = 0;
  std::vector<Query> trips{};
  /// Both are in the order of their frames. A frame's edits precede its requests.
  std::vector<Request> requests{};
  std::vector<Door> edits{};
  /// In the long run, of which a short stream may have more than its share.
  double edits_a_frame = 0;
  /// Of the places where an agent fits, about this share is on the island that the trips keep to.
  /// Empty for a simulation's stream.
  std::optional<double> island_share{};

  bool is_simulated() const { return !island_share; }
  double requests_a_frame() const { return static_cast<double>(requests.size()) / frames; }
  std::size_t count_goals() const;
};

/// Trips between random places, asked at random times. Throws InputError.
Stream random_stream(std::string map_name, const Problem& problem, const Game& game);

/// Its first `frames` with another number of agents: copies of its requests, each shifted in time.
Stream with_agents(const Stream& stream, std::uint64_t agents, int frames);

}  // namespace navbench::detail::advice
