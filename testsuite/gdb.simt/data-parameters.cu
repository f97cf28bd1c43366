// Parameters of a kernel, the same for all lanes, and of a function, different in each.
#include <lanecheck/simt.h>

constexpr int threads = 37;

struct Settings {
  char mode;
  double scale;
  int limits[3];
};

struct Range {
  int first;
  int last;
};

__device__ __noinline__ int combine(short small, long long wide, float ratio, Range range) {
  const int length = range.last - range.first;  // lc-mark: in_function
  return length + small + static_cast<int>(wide >> 32) + static_cast<int>(2 * ratio);
}

__global__ void kernel(int* results, char tag, double offset, Settings settings) {
  const int id = static_cast<int>(threadIdx.x);
  const long long wide = 0x100000001LL * id;
  results[id] = combine(static_cast<short>(-id), wide, 0.5F * static_cast<float>(id), {id, 3 * id});
  results[id] += tag + settings.mode + settings.limits[2];
  results[id] += static_cast<int>(offset * settings.scale);
}

int expected(int id) { return 3 * id + 't' + 'm' + 30 - 10; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data(), 't', -2.5, Settings{'m', 4.0, {10, 20, 30}});
  return lanecheck::count_wrong(results, expected);
}
