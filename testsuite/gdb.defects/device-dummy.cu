// Calls the procedure of device-dummy.f90.
#include <lanecheck/simt.h>

extern "C" __device__ void add(int term, int* total);

__global__ void launch(int* out) {
  int total = 40;
  add(2, &total);
  *out = total;
}

int main() {
  const lanecheck::DeviceArray<int> out(1);
  launch<<<1, 1>>>(out.data());
  return lanecheck::count_wrong(out, [](int /*tid*/) { return 42; });
}
