// Enough of CUDA, on the host, for launch.test. Its threads run one after another.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#define __CUDA_ARCH__ 900
#define __device__
#define __global__
#define __host__

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
using cudaStream_t = void*;
enum { cudaSuccess, cudaMemcpyDefault, cudaMemcpyHostToDevice };

inline dim3 gridDim, blockDim, blockIdx, threadIdx;
inline size_t shared_bytes;
inline int fault;
inline std::map<uintptr_t, size_t> allocations;

inline int cudaDeviceSynchronize() { return fault; }
inline void cudaMemset(void* to, int byte, size_t size) { memset(to, byte, size); }
inline void cudaMemcpy(void* to, const void* from, size_t size, int) { memcpy(to, from, size); }

inline int cudaMemcpyFromSymbol(int* to, int symbol, size_t) {
  *to = symbol;
  return cudaSuccess;
}

template <typename Type>
void cudaMalloc(Type** pointer, size_t size) {
  *pointer = static_cast<Type*>(calloc(size, 1));
  allocations[reinterpret_cast<uintptr_t>(*pointer)] = size;
}

inline int address_range(uintptr_t* start, size_t* size, uintptr_t address) {
  for (const auto& [own_start, own_size] : allocations)
    if (address - own_start < own_size) {
      *start = own_start;
      *size = own_size;
      return 0;
    }
  return 1;
}
#include <dlfcn.h>
#define dlsym(library, name) reinterpret_cast<void*>(address_range)

template <typename Call>
void launch(Call call, dim3 grid, dim3 threads, size_t shared = 0) {
  gridDim = grid;
  blockDim = threads;
  shared_bytes = shared;
  blockIdx = threadIdx = dim3(0, 0, 0);
  for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x)
    for (threadIdx.x = 0; threadIdx.x < threads.x; ++threadIdx.x)
      call();
}
