// Every compiler extension that navbench::core uses; tests/layering keeps them out of the rest.
// GCC and Clang take the first branch. Other compilers take the second, which is standard C++ but
// for three hints to MSVC. NAVBENCH_STANDARD_CXX makes GCC take it too, so that tests can run it.
// MSVC itself has never been tried.
#pragma once

#include <cstdint>

#if defined(__GNUC__) && !defined(NAVBENCH_STANDARD_CXX)

#define NAVBENCH_NOINLINE [[gnu::noinline]]
#define NAVBENCH_ALWAYS_INLINE [[gnu::always_inline]]
/// Inlines all that the function calls.
#define NAVBENCH_FLATTEN [[gnu::flatten]]
#define NAVBENCH_COLD [[gnu::cold]]
/// The function's result depends on its arguments alone.
#define NAVBENCH_CONST [[gnu::const]]
#define NAVBENCH_UNROLL_8 _Pragma("GCC unroll 8")
#define NAVBENCH_PREFETCH(address) __builtin_prefetch(address)

// Vectors take the usual operators, lane by lane. A comparison gives a mask, of all ones where it
// holds. These are macros since passing 32 bytes to a function depends on the processor.
#define NAVBENCH_SELECT(mask, yes, no) ((mask) ? (yes) : (no))
/// Picks lanes by number, from `first` and then `second`.
#define NAVBENCH_SHUFFLE(first, second, ...) __builtin_shufflevector(first, second, __VA_ARGS__)
#define NAVBENCH_CONVERT(Type, vector) __builtin_convertvector(vector, Type)
#define NAVBENCH_BIT_CAST(Type, vector) Type(vector)

namespace navbench::detail {
__extension__ using Int128 = __int128;
using Float4 [[gnu::vector_size(16)]] = float;
using Double4 [[gnu::vector_size(32)]] = double;
/// It is aligned as one lane is, so that records that hold one stay small.
using Short8 [[gnu::vector_size(16), gnu::aligned(2)]] = std::int16_t;
using Int4 [[gnu::vector_size(16)]] = std::int32_t;
using Long2 [[gnu::vector_size(16)]] = std::int64_t;
using Long4 [[gnu::vector_size(32)]] = std::int64_t;

/// The upper half of the product.
NAVBENCH_ALWAYS_INLINE inline std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
  __extension__ using Both = unsigned __int128;
  return static_cast<std::uint64_t>(Both{a} * b >> 64);
}
}  // namespace navbench::detail

#else

#include <bit>

#include "navbench/core/standard_int128.hpp"
#include "navbench/core/standard_vector.hpp"

#ifdef _MSC_VER
#define NAVBENCH_NOINLINE [[msvc::noinline]]
#define NAVBENCH_ALWAYS_INLINE [[msvc::forceinline]]
#define NAVBENCH_FLATTEN [[msvc::flatten]]
#else
#define NAVBENCH_NOINLINE
#define NAVBENCH_ALWAYS_INLINE
#define NAVBENCH_FLATTEN
#endif
#define NAVBENCH_COLD
#define NAVBENCH_CONST
#define NAVBENCH_UNROLL_8
#define NAVBENCH_PREFETCH(address) static_cast<void>(address)

#define NAVBENCH_SELECT(mask, yes, no) standard::select(mask, yes, no)
#define NAVBENCH_SHUFFLE(first, second, ...) standard::shuffle<__VA_ARGS__>(first, second)
#define NAVBENCH_CONVERT(Type, vector) standard::convert<Type>(vector)
#define NAVBENCH_BIT_CAST(Type, vector) std::bit_cast<Type>(vector)

namespace navbench::detail {
using standard::high_product;
using standard::Int128;
using Float4 = standard::Vector<float, 4>;
using Double4 = standard::Vector<double, 4>;
using Short8 = standard::Vector<std::int16_t, 8>;
using Int4 = standard::Vector<std::int32_t, 4>;
using Long2 = standard::Vector<std::int64_t, 2>;
using Long4 = standard::Vector<std::int64_t, 4>;
}  // namespace navbench::detail

#endif

// Compiles a function twice, so that a portable build still uses the bit instructions of newer
// processors. The loader picks the version, which the sanitizers cannot follow.
#if defined(__x86_64__) && defined(__linux__) && defined(__GNUC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__) && __GNUC__ >= 12 &&     \
    !defined(NAVBENCH_STANDARD_CXX)
#define NAVBENCH_CLONED [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define NAVBENCH_CLONED NAVBENCH_FLATTEN
#endif
