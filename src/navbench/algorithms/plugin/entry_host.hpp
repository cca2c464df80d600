// The child's side of a plug-in: it loads the library, calls it, times it and sends the replies.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/process/child_process.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

struct EntryJob {
  std::string library;
  /// Where preprocessing may leave its data.
  std::string index_file;
  World world;
  Terrain terrain;
};

/// `size` bytes follow: a path's points, or the cause of a failure.
struct EntryReply {
  enum class Kind : std::uint32_t { done, not_a_plugin, failed };

  Kind kind = Kind::done;
  std::uint16_t has_counters = 0;
  std::uint16_t takes_changes = 0;
  std::int64_t time_ns = 0;
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t start_up_bytes = 0;
  /// Of the whole process.
  std::uint64_t peak_resident = 0;
  std::uint64_t size = 0;
};

/// A Query with this start asks the entry to free its data and end.
inline constexpr Cell no_more_queries{-1, -1};

/// A Query with this start tells of `goal.x` patches. They follow it, and each is a Box and then
/// its bits, as `patch_bits` gives them.
inline constexpr Cell patches_follow{-2, -2};

/// The cells of a box that is on the map, laid out as in a `gppc_patch`.
std::vector<std::uint8_t> patch_bits(const World& world, const Terrain& terrain, Box box);

/// Replies once.
void preprocess_entry(const EntryJob& job, Channel channel);

/// Replies when the entry is ready, and then to each Query.
void serve_entry(const EntryJob& job, Channel channel);

}  // namespace navbench::detail
