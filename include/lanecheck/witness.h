// The witness: a debuggee records its own truth.
//
//     LC_WITNESS(total, cell.weight, row[2]);
//     total += cell.weight;
//
// Each thread prints, on each pass, up to eight scalars and the hardware's active mask. The kit
// stops on the next line and holds the debugger's view against that record. Needs C++17.
#pragma once

#include <lanecheck/ptx.h>

#include <cstdio>
#include <type_traits>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
#if defined(__CUDACC__) || defined(__HIP__)
#define LC_WITNESS_FUNCTION __host__ __device__ inline
#else
#define LC_WITNESS_FUNCTION inline
#endif

#if !defined(__CUDA_ARCH__) && !defined(__NVPTX__) && !defined(__AMDGCN__)
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace lanecheck::witness {

using Bits = unsigned long long;
// Not a variable, which OpenMP would want mapped.
enum { most_values = 8 };

// Who is speaking. On the host, block is -1 and thread is the kernel's thread id.
struct Speaker {
  long long block;
  long long thread;
  Bits mask;
};

#if defined(_OPENMP) && !defined(__CUDACC__) && !defined(__HIP__)
#pragma omp declare target
#endif

#if defined(LC_PTX)
// The linear block index, the linear index of the first thread of this thread's row, and the mask.
#define LC_WITNESS_ROW_PTX                                                                      \
  ".reg .u32 a, b, c;\n"                                                                        \
  "mov.u32 a, %%ctaid.z; mov.u32 b, %%nctaid.y; mov.u32 c, %%ctaid.y; mad.lo.u32 a, a, b, c;\n" \
  "mov.u32 b, %%nctaid.x; mov.u32 c, %%ctaid.x; mad.lo.u32 %0, a, b, c;\n"                      \
  "mov.u32 a, %%tid.z; mov.u32 b, %%ntid.y; mov.u32 c, %%tid.y; mad.lo.u32 a, a, b, c;\n"       \
  "mov.u32 b, %%ntid.x; mul.lo.u32 %1, a, b;\n"                                                 \
  "activemask.b32 %2;\n"
#endif

#if defined(__CUDA_ARCH__) || defined(__NVPTX__)
LC_WITNESS_FUNCTION Speaker speaker() {
  unsigned block = 0;
  unsigned thread = 0;
  unsigned mask = 0;
  asm volatile(LC_PTX(LC_WITNESS_ROW_PTX "mov.u32 c, %%tid.x; add.u32 %1, %1, c;")
               : "=r"(block), "=r"(thread), "=r"(mask));
  return {block, thread, mask};
}
#elif defined(__AMDGCN__)
LC_WITNESS_FUNCTION Speaker speaker() {
  const long long columns = __builtin_amdgcn_workgroup_size_x();
  const long long rows = __builtin_amdgcn_workgroup_size_y();
  const long long across = (__builtin_amdgcn_grid_size_x() + columns - 1) / columns;
  const long long down = (__builtin_amdgcn_grid_size_y() + rows - 1) / rows;
  const long long block_row =
      __builtin_amdgcn_workgroup_id_y() + down * __builtin_amdgcn_workgroup_id_z();
  const long long thread_row =
      __builtin_amdgcn_workitem_id_y() + rows * __builtin_amdgcn_workitem_id_z();
  // The lanes in which 1 differs from 0 are the active ones, at either width.
  constexpr int not_equal = 33;
  return {__builtin_amdgcn_workgroup_id_x() + across * block_row,
          __builtin_amdgcn_workitem_id_x() + columns * thread_row,
          __builtin_amdgcn_uicmp(1, 0, not_equal)};
}
#elif defined(LC_PTX_ON_BOTH_SIDES)
// The GPU's library has no syscall to link to, so the host fills this pointer in as it starts.
static long (*host_syscall)(long, ...);

// gcc runs an OpenMP thread as a row of 32 lanes that share one stack, so all of them must work out
// the same answer: the first lane's.
inline Speaker speaker() {
  unsigned block = 0;
  unsigned thread = 0;
  unsigned mask = 0;
  asm volatile(LC_PTX(LC_WITNESS_ROW_PTX) : "+r"(block), "+r"(thread), "+r"(mask));
  return mask != 0 ? Speaker{block, thread, mask} : Speaker{-1, host_syscall(SYS_gettid), 1};
}
#else
LC_WITNESS_FUNCTION Speaker speaker() { return {-1, syscall(SYS_gettid), 1}; }
#endif

// The values of one pass. kinds has one hexadecimal digit a value, the first value's lowest:
// 1 signed, 2 unsigned, 3 float, 4 double.
struct Pass {
  unsigned kinds = 0;
  int count = 0;
  Bits bits[most_values] = {};

  template <typename Value>
  LC_WITNESS_FUNCTION void add(Value value) {
    static_assert(std::is_arithmetic_v<Value> || std::is_pointer_v<Value>,
                  "LC_WITNESS takes scalars: name members one by one, and cast an enum");
    unsigned kind = std::is_signed_v<Value> ? 1 : 2;
    if constexpr (std::is_floating_point_v<Value>) {
      const double wide = value;
      __builtin_memcpy(&bits[count], &wide, sizeof wide);
      kind = sizeof(Value) == sizeof(float) ? 3 : 4;
    } else if constexpr (std::is_pointer_v<Value>) {
      bits[count] = reinterpret_cast<Bits>(value);
    } else {
      bits[count] = static_cast<Bits>(static_cast<long long>(value));
    }
    kinds |= kind << (4 * count++);
  }
};

// Never inlined, so that no part of it counts as the caller's next line.
template <typename... Values>
__attribute__((noinline)) LC_WITNESS_FUNCTION void record(const char* file, int line,
                                                          Values... values) {
  static_assert(sizeof...(Values) <= most_values, "LC_WITNESS takes at most eight values");
  const Speaker who = speaker();
  Pass pass;
  (pass.add(values), ...);
  const Bits* bits = pass.bits;
  printf("lc-witness 1 %d %lld %lld %llx %x %llx %llx %llx %llx %llx %llx %llx %llx %s\n", line,
         who.block, who.thread, who.mask, pass.kinds, bits[0], bits[1], bits[2], bits[3], bits[4],
         bits[5], bits[6], bits[7], file);
}

#if defined(_OPENMP) && !defined(__CUDACC__) && !defined(__HIP__)
#pragma omp end declare target
#endif

#if defined(LC_PTX_ON_BOTH_SIDES)
__attribute__((constructor(101))) static void find_host_syscall() { host_syscall = syscall; }
#endif

}  // namespace lanecheck::witness

#define LC_WITNESS(...) ::lanecheck::witness::record(__FILE__, __LINE__, __VA_ARGS__)
