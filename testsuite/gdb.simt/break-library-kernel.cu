// The shared library of break-library.cu.
#include <lanecheck/simt.h>

__global__ void library_kernel(int* results, int base) {
  const int value = base - static_cast<int>(threadIdx.x);
  if (threadIdx.x % 3 == 0) {
    results[threadIdx.x] = value;  // lc-mark: in_library
  }
}

// Returns the number of wrong results.
extern "C" int run_library_kernel(int base) {
  const lanecheck::DeviceArray<int> results(10);
  library_kernel<<<1, 10>>>(results.data(), base);
  return lanecheck::count_wrong(results,
                                [base](int index) { return index % 3 == 0 ? base - index : 0; });
}
