// One lane stores through a null pointer, and has more to do afterwards.
#include <lanecheck/simt.h>

__global__ void store_badly(int* results, int* nowhere) {
  const int id = static_cast<int>(threadIdx.x);
  if (id == 5) {
    *nowhere = id;     // lc-mark: bad_store
    results[id] = id;  // lc-mark: after_store
  }
  results[id] += 1;
}

int main() {
  const lanecheck::DeviceArray<int> results(8);
  store_badly<<<1, 8>>>(results.data(), nullptr);
  lanecheck::finish_kernels();
}
