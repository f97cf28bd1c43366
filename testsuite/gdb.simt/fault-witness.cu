// A kernel that records its values and then faults.
// lc-launch: 1 x 12
#include <lanecheck/simt.h>
#include <lanecheck/witness.h>

__global__ void kernel(int* results, int* nowhere) {
  const int id = static_cast<int>(threadIdx.x);
  const int value = 10 + id;
  LC_WITNESS(value);
  results[id] = value;    // lc-mark: recorded
  *nowhere = value + id;  // lc-fault: illegal-address
  results[id] += value;
}

int main() {
  const lanecheck::DeviceArray<int> results(12);
  kernel<<<1, 12>>>(results.data(), nullptr);
  lanecheck::finish_kernels();
}
