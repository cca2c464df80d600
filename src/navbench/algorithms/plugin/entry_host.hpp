// The child's side of a plug-in: it loads the library, calls it, times it and sends the replies.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/core/timing.hpp"
#include "navbench/process/child_process.hpp"
#include "navbench/process/shared_log.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

struct EntryJob {
  std::string library;
  /// Where preprocessing may leave its data.
  std::string index_file;
  World world;
  Terrain terrain;
  Endpoints endpoints;
};

/// `size` bytes follow: a path's points, the entry's name, or the cause of a failure. A point is a
/// `gppc_point`, or between corners a `navbench_real_point`.
struct EntryReply {
  enum class Kind : std::uint32_t { done, not_a_plugin, failed };

  Kind kind = Kind::done;
  std::uint16_t has_counters = 0;
  std::uint16_t takes_changes = 0;
  Timing timing{};
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t start_up_bytes = 0;
  /// Of the whole process.
  std::uint64_t peak_resident = 0;
  std::uint64_t size = 0;
};

/// `count` items follow. A query is a Query. A patch is a Box and then its bits, as `patch_bits`
/// gives them.
struct EntryRequest {
  enum class Kind : std::uint32_t { queries, cold_queries, patches, farewell };

  Kind kind = Kind::farewell;
  std::uint32_t count = 0;
};

/// The cells of a box that is on the map, laid out as in a `gppc_patch`.
std::vector<std::uint8_t> patch_bits(const World& world, const Terrain& terrain, Box box);

/// Only loads it. Replies once, with the reason if it is a plug-in for the other kind of endpoints.
void probe_entry(const std::string& library, Endpoints endpoints, Channel channel);

/// Replies once.
void preprocess_entry(const EntryJob& job, Channel channel);

/// Replies when the entry is ready, and then to each request. Of a request's queries it answers the
/// first few, back to back, since a process that has slept runs slower for a while. The last of
/// those answers is the reply, and the others are in `log`.
void serve_entry(const EntryJob& job, Channel channel, SharedLog& log);

}  // namespace navbench::detail
