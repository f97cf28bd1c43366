// Calls the procedures of device-procedures.f90.
#include <lanecheck/simt.h>

extern "C" __device__ void diverge(int thread, int* out);

__global__ void launch(int* out) { diverge(static_cast<int>(threadIdx.x), out); }

int main() {
  const lanecheck::DeviceArray<int> out(40);
  launch<<<1, 40>>>(out.data());
  return lanecheck::count_wrong(
      out, [](int tid) { return (tid % 2 == 1 ? 3 * tid : tid + 1) + tid % 3; });
}
