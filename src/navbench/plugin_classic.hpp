// Makes a plug-in of an entry to the Grid-based Path Planning Competition's classic track. Compile
// one more file with the entry's own, less its main.cpp:
//
//   #include <cstdint>
//   #include <string>
//   #include <vector>
//   #include "Entry.h"
//   #include <navbench/plugin_classic.hpp>
//
// It uses the entry's xyLoc, GetName, PreprocessMap, PrepareForSearch and GetPath. It is C++11, as
// some entries are.
#pragma once

#include <unistd.h>

#include <cstddef>
#include <string>
#include <vector>

#include "navbench/plugin.h"

namespace navbench_classic {

/// Entries take the file as a std::string, which may not be const, or as a C string.
struct FileName {
  std::string text;

  // NOLINTBEGIN(google-explicit-constructor): the entry's parameter picks one
  operator std::string&() { return text; }
  operator const char*() const { return text.c_str(); }
  // NOLINTEND(google-explicit-constructor)
};

struct Entry {
  Entry(gppc_patch live_map, const char* index_file) : map(live_map), file{index_file} {
    read_map();
  }

  void read_map() {
    bits.resize(std::size_t{map.width} * map.height);
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = (map.bitarray[i / 8] >> i % 8 & 1) != 0;
  }
  void preprocess() { PreprocessMap(bits, map.width, map.height, file); }
  void prepare() { data = PrepareForSearch(bits, map.width, map.height, file); }

  gppc_patch map;
  FileName file;
  bool has_changed = false;
  /// An entry may keep a reference to it.
  std::vector<bool> bits;
  void* data = nullptr;
  std::vector<xyLoc> path;
  std::vector<gppc_point> points;
};

inline xyLoc location(gppc_point point) {
  xyLoc at{};
  at.x = point.x;
  at.y = point.y;
  return at;
}

/// Whether an xyLoc is laid out as a gppc_point, so that a path need not be copied in its time.
inline bool is_like_a_point() {
  const xyLoc at{};
  return sizeof at == sizeof(gppc_point) && sizeof at.x == sizeof(uint16_t) &&
         static_cast<const void*>(&at.x) == &at;
}

}  // namespace navbench_classic

// NOLINTBEGIN(misc-definitions-in-headers): the library exports these, from this one file
const char* gppc_get_name() {
  static const std::string name = GetName();
  return name.c_str();
}

void gppc_preprocess_init_map(gppc_patch map, const char* file) {
  navbench_classic::Entry(map, file).preprocess();
}

void* gppc_search_init(gppc_patch map, const char* file) {
  auto* entry = new navbench_classic::Entry(map, file);
  entry->prepare();
  return entry;
}

// The classic track knows no changes, so the entry starts afresh.
void gppc_map_change(void* data, const gppc_patch* /*changes*/, uint32_t /*count*/) {
  auto& entry = *static_cast<navbench_classic::Entry*>(data);
  // Other processes may yet start from the first index, so this one writes its own.
  if (!entry.has_changed) entry.file.text += "-" + std::to_string(getpid());
  entry.has_changed = true;
  entry.read_map();
  entry.preprocess();
  entry.prepare();
}

gppc_path gppc_get_path(void* data, gppc_point start, gppc_point goal) {
  using navbench_classic::location;
  auto& entry = *static_cast<navbench_classic::Entry*>(data);
  entry.path.clear();
  while (!GetPath(entry.data, location(start), location(goal), entry.path)) {
  }
  if (navbench_classic::is_like_a_point()) {
    return {reinterpret_cast<const gppc_point*>(entry.path.data()),
            static_cast<uint32_t>(entry.path.size()), 0};
  }
  entry.points.clear();
  for (const xyLoc& at : entry.path) {
    entry.points.push_back({static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y)});
  }
  return {entry.points.data(), static_cast<uint32_t>(entry.points.size()), 0};
}

void gppc_free_data(void* data) { delete static_cast<navbench_classic::Entry*>(data); }
// NOLINTEND(misc-definitions-in-headers)
