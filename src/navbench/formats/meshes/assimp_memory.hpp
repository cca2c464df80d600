// Notices that Assimp ran out of memory. It catches std::bad_alloc itself, and then blames the
// file, or leaves out the object that it was reading and goes on.
#pragma once

#include <cerrno>
#include <new>

namespace navbench::detail {

/// Returns `call()`, unless an allocation failed within it.
template <class Call>
auto unless_out_of_memory(Call call) {
  errno = 0;
  const auto result = call();
  if (errno == ENOMEM) throw std::bad_alloc();
  return result;
}

}  // namespace navbench::detail
