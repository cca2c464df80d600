#include "navbench/algorithms/plugin/entry_host.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <stdexcept>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/plugin.h"
#include "navbench/process/caches.hpp"
#include "navbench/process/timer.hpp"

namespace navbench::detail {
namespace {

/// It stays loaded until the process ends.
class Library {
 public:
  explicit Library(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw InputError(std::string("cannot be loaded: ") + dlerror());
    find(preprocess, "gppc_preprocess_init_map");
    find(search_init, "gppc_search_init");
    find_optional(get_any_angle_path, "navbench_get_any_angle_path");
    if (get_any_angle_path == nullptr) {
      find(get_path, "gppc_get_path");
    } else {
      find_optional(get_path, "gppc_get_path");
    }
    find(free_data, "gppc_free_data");
    find_optional(get_counters, "navbench_get_counters");
    find_optional(get_name, "gppc_get_name");
    find_optional(map_change, "gppc_map_change");
  }

  /// Empty if it takes these endpoints.
  std::string_view refusal(Endpoints endpoints) const {
    if (endpoints == Endpoints::centres)
      return get_path != nullptr ? "" : "is an any-angle entry, which needs --endpoints corners";
    return get_any_angle_path != nullptr
               ? ""
               : "moves between centres, so it cannot honour --endpoints corners, which is for "
                 "any-angle entries";
  }

  decltype(&gppc_preprocess_init_map) preprocess = nullptr;
  decltype(&gppc_search_init) search_init = nullptr;
  decltype(&gppc_get_path) get_path = nullptr;
  decltype(&navbench_get_any_angle_path) get_any_angle_path = nullptr;
  decltype(&gppc_free_data) free_data = nullptr;
  decltype(&navbench_get_counters) get_counters = nullptr;
  decltype(&gppc_get_name) get_name = nullptr;
  decltype(&gppc_map_change) map_change = nullptr;

 private:
  template <class Function>
  void find_optional(Function& function, const std::string& name) {
    function = reinterpret_cast<Function>(dlsym(handle_, name.c_str()));
  }
  template <class Function>
  void find(Function& function, const std::string& name) {
    find_optional(function, name);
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

void send(Channel channel, EntryReply reply, std::string_view bytes = {}) {
  reply.size = bytes.size();
  reply.peak_resident = peak_resident();
  channel.send(&reply, sizeof reply);
  channel.send(bytes.data(), bytes.size());
}

template <class Item>
std::string_view bytes_of(const Item* items, std::size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

template <class Work>
void reporting_failure(Channel channel, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    send(channel, {.kind = EntryReply::Kind::not_a_plugin}, error.cause());
  } catch (const std::exception& error) {
    const std::string cause = std::string("failed: ") + error.what();
    send(channel, {.kind = EntryReply::Kind::failed}, cause);
  }
}

/// An entry that has started up.
class Server {
 public:
  Server(const EntryJob& job, Channel channel, SharedLog& log)
      : entry_(job.library),
        map_(job),
        endpoints_(job.endpoints),
        channel_(channel),
        log_(log),
        // A real-time search may cross a cell many times.
        max_points_(16 * job.world.extent().cells() + 1'000'000) {
    log.touch();
    const std::uint64_t heap_before = heap_in_use();
    const std::uint64_t resident_before = peak_resident();
    const Timer timer;
    data_ = entry_.search_init(map_.patch(), job.index_file.c_str());
    const Timing timing = timer.stop();
    const std::uint64_t heap_growth = std::max(heap_in_use(), heap_before) - heap_before;
    send(channel, {.takes_changes = entry_.map_change != nullptr,
                   .timing = timing,
                   .start_up_bytes = std::max(heap_growth, peak_resident() - resident_before)});
  }

  void serve() {
    using enum EntryRequest::Kind;
    for (EntryRequest request;
         channel_.receive(&request, sizeof request) && request.kind != farewell;) {
      request.kind == patches ? take_patches(request.count)
                              : take_queries(request.count, request.kind == cold_queries);
    }
    report_a_crash_while_freeing();
    entry_.free_data(data_);
  }

 private:
  void take_patches(std::uint32_t count) {
    std::vector<gppc_patch>& patches = patches_.emplace_back();
    while (patches.size() < count) {
      Box box;
      if (!channel_.receive(&box, sizeof box)) return;
      std::vector<std::uint8_t>& bits = patch_bits_.emplace_back(room_for(box));
      if (!channel_.receive(bits.data(), bits.size())) return;
      map_.write(box, bits);
      patches.push_back(patch_of(box, bits));
    }
    const Timer timer;
    entry_.map_change(data_, patches.data(), count);
    send(channel_, {.timing = timer.stop()});
  }

  void take_queries(std::uint32_t count, bool is_cold) {
    // The parent shows progress between replies.
    constexpr std::int64_t longest_turn_ns = 100'000'000;
    std::vector<Query> queries(count);
    if (!channel_.receive(queries.data(), count * sizeof(Query))) return;
    const Stopwatch clock;
    for (const Query& query : queries) {
      if (is_cold) empty_caches();
      const EntryReply reply = endpoints_ == Endpoints::corners
                                   ? answer(query, entry_.get_any_angle_path)
                                   : answer(query, entry_.get_path);
      if (&query == &queries.back() || clock.elapsed_ns() > longest_turn_ns ||
          !log_.append(bytes_of(&reply, 1), path_)) {
        return send(channel_, reply, path_);
      }
    }
  }

  /// Leaves the path in `path_`.
  template <class Part>
  EntryReply answer(Query query, Part (*get_path)(void*, gppc_point, gppc_point)) {
    EntryReply reply;
    path_.clear();
    const gppc_point start = point_of(query.start);
    const gppc_point goal = point_of(query.goal);
    for (Part part{nullptr, 0, 1}; part.incomplete != 0;) {
      const Timer timer;
      part = get_path(data_, start, goal);
      reply.timing += timer.stop();
      // Finding that there is no path takes back the parts so far.
      if (part.length == 0 && part.incomplete == 0) path_.clear();
      if (path_.size() / sizeof *part.path + part.length > max_points_)
        throw std::length_error("its path has no end");
      path_ += bytes_of(part.path, part.length);
    }
    if (entry_.get_counters != nullptr) {
      reply.has_counters = 1;
      entry_.get_counters(data_, &reply.expanded, &reply.generated);
    }
    reply.size = path_.size();
    return reply;
  }

  Library entry_;
  MapBits map_;
  Endpoints endpoints_;
  Channel channel_;
  SharedLog& log_;
  std::size_t max_points_;
  void* data_ = nullptr;
  std::string path_;
  // An entry may read a patch at any later time.
  std::deque<std::vector<gppc_patch>> patches_;
  std::deque<std::vector<std::uint8_t>> patch_bits_;
};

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

void probe_entry(const std::string& library, Endpoints endpoints, Channel channel) {
  reporting_failure(channel, [&] { send(channel, {}, Library(library).refusal(endpoints)); });
}

void preprocess_entry(const EntryJob& job, Channel channel) {
  reporting_failure(channel, [&] {
    const Library entry(job.library);
    // The probe may have given up on a library that is slow to load.
    if (const auto refusal = entry.refusal(job.endpoints); !refusal.empty())
      throw InputError(std::string(refusal));
    const MapBits map(job);
    const Timer timer;
    entry.preprocess(map.patch(), job.index_file.c_str());
    const Timing timing = timer.stop();
    const char* name = entry.get_name != nullptr ? entry.get_name() : nullptr;
    send(channel, {.timing = timing}, name != nullptr ? name : "");
  });
}

void serve_entry(const EntryJob& job, Channel channel, SharedLog& log) {
  reporting_failure(channel, [&] { Server(job, channel, log).serve(); });
}

}  // namespace navbench::detail
