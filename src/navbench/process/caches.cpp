#include "navbench/process/caches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <numeric>
#include <vector>

namespace navbench::detail {
namespace {

std::vector<std::uint64_t> make_buffer() {
  std::size_t largest_kb = std::size_t{32} * 1024;
  for (int index = 0;; ++index) {
    std::ifstream file(fmt::format("/sys/devices/system/cpu/cpu0/cache/index{}/size", index));
    std::size_t kb = 0;
    if (!(file >> kb)) break;
    largest_kb = std::max(largest_kb, kb);
  }
  std::vector<std::uint64_t> words(2 * largest_kb * 1024 / sizeof(std::uint64_t));
  // The system may keep one copy of pages that are alike.
  std::iota(words.begin(), words.end(), 0);
  return words;
}

}  // namespace

void empty_caches() {
  constexpr std::size_t words_a_line = 8;
  static const std::vector<std::uint64_t> buffer = make_buffer();
  const volatile std::uint64_t* words = buffer.data();
  for (std::size_t i = 0; i < buffer.size(); i += words_a_line) static_cast<void>(words[i]);
}

}  // namespace navbench::detail
