// What answers the page of `navbench explore`. It knows nothing of HTTP or Python, and reads and
// writes no file. README.md, beside it, describes the requests and the replies.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/level_options.hpp"

namespace navbench::detail::explore {

/// What one request may ask for. A limit that is hit shows in the reply.
struct RequestLimits {
  std::size_t bytes = std::size_t{4} << 20;
  std::size_t runs = 200'000;
  std::size_t obstacles = 256;
  /// Of one picture: a grid, or a slice of voxels.
  std::uint64_t cells = std::uint64_t{1} << 26;
  /// The events of one trace. A longer one is cut short.
  std::size_t events = 6'000'000;
  /// The polygons of one overlay.
  std::size_t shapes = 1'000'000;
  double search_ms = 5'000;
  double search_mb = 2'000;
  double prepare_ms = 30'000;
};

/// What the page shows first.
struct Opening {
  Map map;
  /// What the page calls the map.
  std::string name{};
  /// What `--map` would take. Empty for a world that came from no file.
  std::string file{};
  /// Those that the map was loaded with.
  LevelOptions level{};
  /// Further words that a command needs to load the map, such as "--limits" and its value.
  std::vector<std::string> load_flags{};
  /// In cells, resolved or not.
  Rules rules{};
  /// At most two, as typed. With none, it is astar, or polyanya on polygons. Only these may name a
  /// file.
  std::vector<std::string> algos{};
  /// By default, a long one that has a path.
  std::optional<Query> query{};
  Registry registry{};
  RequestLimits limits{};
};

/// What a request has on screen.
struct Shown {
  /// With its paint.
  Map map;
  Query query;
};

class Session {
 public:
  /// Prepares nothing. Throws InputError for a world that cannot be shown, and for rules or
  /// algorithms that do not suit it.
  explicit Session(Opening opening);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Takes JSON, and gives the bytes of a reply, which may be that of an error. Any thread may
  /// call it. Searches and pictures are worked on one at a time, and "stop" waits for none.
  std::string answer(std::string_view request);

  /// For any request, or "{}" for the opening. It waits for no work, and reads no rule. Throws
  /// InputError.
  Shown shown(std::string_view request) const;
  /// Likewise, but it throws InputError, with the rule's name, if one is refused.
  void check_rules(std::string_view request) const;

  /// Stops the work under way, and makes every later request fail. It waits for nothing.
  void close();

  const RequestLimits& limits() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace navbench::detail::explore
