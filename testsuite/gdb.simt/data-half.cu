// The 16-bit floating-point types, with values that both hold exactly.
#include <lanecheck/short-floats.h>

using lanecheck::Bfloat16;
using lanecheck::Half;

constexpr int threads = 37;

__global__ void kernel(float* results) {
  const int id = static_cast<int>(threadIdx.x);
  const auto number = static_cast<float>(id);
  const auto quarters = static_cast<Half>(number / 4 - 2);
  const auto coarse = static_cast<Bfloat16>(number + 128);
  const Half pair[2] = {static_cast<Half>(number), static_cast<Half>(-0.5F)};
  results[id] = number;  // lc-mark: halves
  results[id] += static_cast<float>(quarters) + static_cast<float>(coarse);
  results[id] += static_cast<float>(pair[0]) + static_cast<float>(pair[1]);
}

float expected(int id) { return 3.25F * static_cast<float>(id) + 125.5F; }

int main() {
  const lanecheck::DeviceArray<float> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
