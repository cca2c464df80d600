// What a caller can choose when a map or scenario is read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "navbench/core/geometry.hpp"
#include "navbench/core/level_options.hpp"
#include "navbench/core/terrain.hpp"

namespace navbench {

/// Hears of oddities that do not stop a file from loading, as "file:line: cause". May be empty.
using WarningHandler = std::function<void(const std::string&)>;

/// The most that one file may hold, before or after unpacking.
inline constexpr std::uint64_t default_max_file_bytes = std::uint64_t{1} << 30;

/// How much a file may ask for. Whatever asks for more is an InputError, before it is allocated.
struct Limits {
  /// Of a grid. Half as many again can be allowed.
  std::uint64_t cells = std::uint64_t{1} << 30;
  /// Of a voxel map's box. Twice as many can be allowed.
  std::uint64_t voxels = std::uint64_t{1} << 33;
  /// Of a file as it is stored.
  std::uint64_t file_bytes = default_max_file_bytes;
  /// Of what is taken out of an archive.
  std::uint64_t unpacked_bytes = default_max_file_bytes;
  /// Stands for both of those where the file holds results.
  std::uint64_t results_bytes = std::uint64_t{16} << 30;
  /// Of archives inside archives.
  std::uint64_t nesting = 3;
  /// Of one scenario, or asked for at random.
  std::uint64_t queries = 10'000'000;
  /// What turning a level into cells may take, or a graph and one search on it.
  std::uint64_t memory_bytes = std::uint64_t{2} << 30;

  /// These limits, but for those that `list` sets, as in "file=4G,queries=2e7". A name is that of a
  /// field, less "_bytes". K, M, G and T are powers of 1024. Throws InputError.
  Limits with(std::string_view list) const;

  friend bool operator==(const Limits&, const Limits&) = default;
};

struct LoadOptions {
  /// A grid letter that has no meaning here is an error.
  Terrain terrain{};
  WarningHandler warn{};
  /// Unless it is the default, this replaces `limits.file_bytes` and `limits.unpacked_bytes`.
  std::uint64_t max_file_bytes = default_max_file_bytes;
  Limits limits{};
  LevelOptions level{};
  /// Hears of each further file that the first one names, such as a ROS map's image, before it is
  /// read. May be empty.
  std::function<void(const std::filesystem::path&)> on_named_file{};
};

struct ScenarioOptions {
  /// The map's path or file name. It picks the rows of a scenario that names several maps.
  std::string map_name{};
  /// Accept endpoints outside the map, which snapping may then bring in.
  bool allow_outside = false;
  WarningHandler warn{};
  /// As in LoadOptions.
  std::uint64_t max_file_bytes = default_max_file_bytes;
  Limits limits{};
};

namespace detail {

/// The limits that hold under LoadOptions or ScenarioOptions.
template <class Options>
Limits limits_of(const Options& options) {
  Limits limits = options.limits;
  if (options.max_file_bytes != default_max_file_bytes) {
    limits.file_bytes = limits.unpacked_bytes = options.max_file_bytes;
  }
  return limits;
}

/// One of the limits, as in `&Limits::queries`.
using Limit = std::uint64_t Limits::*;

/// Ends a message: "the limit of 1G bytes: raise it with --limits file=2G". The value that it
/// suggests is enough for `wanted`.
std::string limit_and_remedy(const Limits& limits, Limit limit, std::uint64_t wanted);

/// Throws InputError, with no file, unless a map of this size can be made and is within the limits.
void check_map_size(Extent size, int dimensions, const Limits& limits);

}  // namespace detail
}  // namespace navbench
