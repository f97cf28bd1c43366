// In a bug report's source, this takes the witness's place. It only keeps the values in use.
#pragma once

#include <cstdio>

// clang-format off
template <typename... Values>
#if defined(__CUDACC__) || defined(__HIP__)
__host__ __device__
#endif
__attribute__((noinline)) void use(Values... values) {
  (printf("%p\n", static_cast<const void*>(&values)), ...);
}
// clang-format on

#define LC_WITNESS use
