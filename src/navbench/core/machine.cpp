#include "navbench/core/machine.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>

#ifdef _WIN32
#include <windows.h>
#elif __has_include(<sys/resource.h>)
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace navbench::detail {

std::size_t machine_bytes() {
#ifdef _WIN32
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) == 0) return SIZE_MAX;
  return static_cast<std::size_t>(std::min<std::uint64_t>(status.ullTotalPhys, SIZE_MAX));
#elif __has_include(<sys/resource.h>)
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  if (std::size_t allowed = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> allowed)
    bytes = std::min(bytes, allowed);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  return bytes;
#else
  return SIZE_MAX;
#endif
}

}  // namespace navbench::detail
