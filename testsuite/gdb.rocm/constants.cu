// Constants of several types, in constant and in global memory.
#include <lanecheck/simt.h>

constexpr int threads = 8;

struct Range {
  short low;
  long long high;
};

struct Gauge {
  char unit;
  Range range;
  float scale;
  unsigned steps[3];
};

__constant__ Gauge gauge = {'V', {-12, 5000000000}, 0.25F, {1, 20, 4000000000}};
__device__ const double factors[2][2] = {{0.5, -1.5}, {2.25, 1e100}};

static_assert(sizeof(Gauge) == 40 && offsetof(Gauge, scale) == 24, "the scripts state this layout");

__global__ void read_constants(long long* results) {
  const int id = static_cast<int>(threadIdx.x);
  const long long step = gauge.steps[id % 3];
  results[id] = step + static_cast<long long>(4 * factors[0][id % 2]);  // lc-mark: reads
}

int main() {
  const lanecheck::DeviceArray<long long> results(threads);
  read_constants<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, [](int id) {
    const long long steps[] = {1, 20, 4000000000};
    return steps[id % 3] + (id % 2 == 0 ? 2 : -6);
  });
}
