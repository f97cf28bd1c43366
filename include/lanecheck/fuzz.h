// What the programs of `lanecheck fuzz` share.
#pragma once

#if defined(__CUDACC__) || defined(__HIP__)
#include <lanecheck/simt.h>
#include <lanecheck/warp.h>
#elif defined(_OPENMP)
#include <omp.h>
#endif

#include <lanecheck/trail.h>

namespace lanecheck {

// A line to stop at in optimized code. It changes no variable, and cannot pass the witness.
#if defined(__CUDACC__) || defined(__HIP__)
__device__
#endif
    __attribute__((noinline)) inline void
    anchor() {
  asm volatile("" ::: "memory");
}

// One element for each thread.
class Results {
 public:
#if defined(__CUDACC__) || defined(__HIP__)
  // A record that overflows the device's buffer loses passes. Nor can a compiler work out how much
  // stack a recursion or an indirect call needs. HIP has no such buffer, and may refuse the limit.
  Results() {
#if !defined(__HIP__)
    LC_CHECK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, record_bytes));
    LC_CHECK(cudaDeviceSetLimit(cudaLimitStackSize, stack_bytes));
#elif HIP_VERSION >= 50300000
    static_cast<void>(hipDeviceSetLimit(hipLimitStackSize, stack_bytes));
    static_cast<void>(hipGetLastError());
#endif
  }

  // The kernels' output appears only once they are waited for.
  ~Results() { finish_kernels(); }

  unsigned* data() { return elements_.data(); }

  // A digest of the elements, which are then cleared for the next kernel.
  unsigned long long take_digest() {
    const unsigned long long all = digest(elements_.read().data());
    LC_CHECK(LC_API(Memset)(data(), 0, count * sizeof(unsigned)));
    return all;
  }
#else
  unsigned* data() { return elements_; }

  unsigned long long take_digest() {
    const unsigned long long all = digest(elements_);
    *this = {};
    return all;
  }
#endif

 private:
  static constexpr int count = 128;
  static constexpr int record_bytes = 64 << 20;
  static constexpr int stack_bytes = 16 << 10;

  static unsigned long long digest(const unsigned* elements) {
    unsigned long long all = 0;
    for (int index = 0; index < count; ++index) {
      all = all * 1000003U + elements[index];
    }
    return all;
  }

#if defined(__CUDACC__) || defined(__HIP__)
  DeviceArray<unsigned> elements_{count};
#else
  unsigned elements_[count] = {};
#endif
};

}  // namespace lanecheck
