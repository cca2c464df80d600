#include "navbench/process/shared_log.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace navbench::detail {

SharedLog::SharedLog() {
  void* memory =
      mmap(nullptr, sizeof(Pages), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  pages_ = new (memory) Pages;
}

SharedLog::~SharedLog() { munmap(pages_, sizeof(Pages)); }

bool SharedLog::append(std::string_view heading, std::string_view body) {
  const std::size_t size = pages_->size;
  if (size + heading.size() + body.size() > capacity) return false;
  std::ranges::copy(body, std::ranges::copy(heading, pages_->bytes + size).out);
  pages_->size = size + heading.size() + body.size();
  return true;
}

std::string_view SharedLog::contents() const {
  // A faulty child may have written anything.
  return {pages_->bytes, std::min<std::size_t>(pages_->size, capacity)};
}

void SharedLog::touch() { std::ranges::fill(pages_->bytes, 0); }

}  // namespace navbench::detail
