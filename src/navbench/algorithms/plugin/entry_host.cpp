#include "navbench/algorithms/plugin/entry_host.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <vector>

#include "navbench/core/boxes.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/plugin.h"

namespace navbench::detail {
namespace {

/// It stays loaded until the process ends.
class Library {
 public:
  explicit Library(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw InputError(std::string("cannot be loaded: ") + dlerror());
    find(preprocess, "gppc_preprocess_init_map");
    find(search_init, "gppc_search_init");
    find(get_path, "gppc_get_path");
    find(free_data, "gppc_free_data");
    get_counters =
        reinterpret_cast<decltype(get_counters)>(dlsym(handle_, "navbench_get_counters"));
    map_change = reinterpret_cast<decltype(map_change)>(dlsym(handle_, "gppc_map_change"));
  }

  decltype(&gppc_preprocess_init_map) preprocess = nullptr;
  decltype(&gppc_search_init) search_init = nullptr;
  decltype(&gppc_get_path) get_path = nullptr;
  decltype(&gppc_free_data) free_data = nullptr;
  decltype(&navbench_get_counters) get_counters = nullptr;
  decltype(&gppc_map_change) map_change = nullptr;

 private:
  template <class Function>
  void find(Function& function, const std::string& name) {
    function = reinterpret_cast<Function>(dlsym(handle_, name.c_str()));
    if (function == nullptr) throw InputError("is no plug-in: it exports no C function " + name);
  }

  void* handle_;
};

gppc_point point_of(Cell cell) {
  return {static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y)};
}

/// With a word to spare, for entries that read whole ones.
std::vector<std::uint8_t> room_for(Box box) {
  const Cell sides = box.high - box.low + Cell{1, 1};
  return std::vector<std::uint8_t>(Extent{sides.x, sides.y}.cells() / 8 + 8);
}

gppc_patch patch_of(Box box, const std::vector<std::uint8_t>& bits) {
  const gppc_point sides = point_of(box.high - box.low + Cell{1, 1});
  return {bits.data(), sides.x, sides.y, point_of(box.low)};
}

class MapBits {
 public:
  explicit MapBits(const EntryJob& job)
      : whole_(box_of(job.world.extent())), bytes_(patch_bits(job.world, job.terrain, whole_)) {}

  gppc_patch patch() const { return patch_of(whole_, bytes_); }

  void write(Box box, const std::vector<std::uint8_t>& bits) {
    std::size_t from = 0;
    for_each_cell(box, [&](Cell cell) {
      const std::size_t to = static_cast<std::size_t>(cell.y) * (whole_.high.x + 1) + cell.x;
      bytes_[to / 8] = (bytes_[to / 8] & ~(1U << to % 8)) | (bits[from / 8] >> from % 8 & 1U)
                                                                << to % 8;
      ++from;
    });
  }

 private:
  Box whole_;
  std::vector<std::uint8_t> bytes_;
};

/// 0 where the C library does not say.
std::uint64_t heap_in_use() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

/// In bytes. It sees what the heap's own count misses, such as static arrays.
std::uint64_t peak_resident() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return usage.ru_maxrss * 1024;
#endif
}

/// The results are in by then, so this is all that can tell of it.
void report_a_crash_while_freeing() {
  for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}) {
    std::signal(signal, [](int /*signal*/) {
      constexpr std::string_view message =
          "navbench: warning: the plug-in crashed in gppc_free_data\n";
      [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
      _exit(1);
    });
  }
}

void send(Channel channel, EntryReply reply, const void* bytes = nullptr, std::size_t size = 0) {
  reply.size = size;
  reply.peak_resident = peak_resident();
  channel.send(&reply, sizeof reply);
  channel.send(bytes, size);
}

template <class Work>
void reporting_failure(Channel channel, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    send(channel, {.kind = EntryReply::Kind::not_a_plugin}, error.cause().data(),
         error.cause().size());
  } catch (const std::exception& error) {
    const std::string cause = std::string("failed: ") + error.what();
    send(channel, {.kind = EntryReply::Kind::failed}, cause.data(), cause.size());
  }
}

void take_patches(const Library& entry, void* data, MapBits& map, int count, Channel channel) {
  std::vector<std::vector<std::uint8_t>> bits(count);
  std::vector<gppc_patch> patches;
  for (auto& own : bits) {
    Box box;
    if (!channel.receive(&box, sizeof box)) return;
    own = room_for(box);
    if (!channel.receive(own.data(), own.size())) return;
    map.write(box, own);
    patches.push_back(patch_of(box, own));
  }
  const Stopwatch clock;
  entry.map_change(data, patches.data(), count);
  send(channel, {.time_ns = clock.elapsed_ns()});
}

void answer(const Library& entry, void* data, Query query, std::size_t max_points,
            Channel channel) {
  EntryReply reply;
  std::vector<Cell> cells;
  for (gppc_path part{nullptr, 0, 1}; part.incomplete != 0;) {
    const Stopwatch clock;
    part = entry.get_path(data, point_of(query.start), point_of(query.goal));
    reply.time_ns += clock.elapsed_ns();
    // Finding that there is no path takes back the parts so far.
    if (part.length == 0 && part.incomplete == 0) cells.clear();
    if (cells.size() + part.length > max_points) throw std::length_error("its path has no end");
    for (std::uint32_t i = 0; i < part.length; ++i) {
      const Cell cell{part.path[i].x, part.path[i].y};
      if (cells.empty() || cell != cells.back()) cells.push_back(cell);
    }
  }
  if (entry.get_counters != nullptr) {
    reply.has_counters = 1;
    entry.get_counters(data, &reply.expanded, &reply.generated);
  }
  send(channel, reply, cells.data(), cells.size() * sizeof(Cell));
}

}  // namespace

std::vector<std::uint8_t> patch_bits(const World& world, const Terrain& terrain, Box box) {
  std::vector<std::uint8_t> bytes = room_for(box);
  std::size_t i = 0;
  for_each_cell(box, [&](Cell cell) {
    bytes[i / 8] |= (terrain.is_free(world.grid()->letter(cell)) ? 1U : 0U) << i % 8;
    ++i;
  });
  return bytes;
}

void preprocess_entry(const EntryJob& job, Channel channel) {
  reporting_failure(channel, [&] {
    const Library entry(job.library);
    const MapBits map(job);
    const Stopwatch clock;
    entry.preprocess(map.patch(), job.index_file.c_str());
    send(channel, {.time_ns = clock.elapsed_ns()});
  });
}

void serve_entry(const EntryJob& job, Channel channel) {
  reporting_failure(channel, [&] {
    const Library entry(job.library);
    MapBits map(job);
    const std::uint64_t heap_before = heap_in_use();
    const std::uint64_t resident_before = peak_resident();
    const Stopwatch clock;
    void* data = entry.search_init(map.patch(), job.index_file.c_str());
    const std::int64_t time_ns = clock.elapsed_ns();
    const std::uint64_t heap_growth = std::max(heap_in_use(), heap_before) - heap_before;
    send(channel, {.takes_changes = entry.map_change != nullptr,
                   .time_ns = time_ns,
                   .start_up_bytes = std::max(heap_growth, peak_resident() - resident_before)});

    // A real-time search may cross a cell many times.
    const std::size_t max_points = 16 * job.world.extent().cells() + 1'000'000;
    for (Query query; channel.receive(&query, sizeof query) && query.start != no_more_queries;) {
      if (query.start == patches_follow) {
        take_patches(entry, data, map, query.goal.x, channel);
      } else {
        answer(entry, data, query, max_points, channel);
      }
    }
    report_a_crash_while_freeing();
    entry.free_data(data);
  });
}

}  // namespace navbench::detail
