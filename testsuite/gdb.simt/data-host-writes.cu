// One kernel is launched twice, and the host changes all that it reads in between.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ int bias;
__constant__ int gain;

__global__ void kernel(int* results, const int* input, int launch) {
  const int id = static_cast<int>(threadIdx.x);
  // lc-mark: reads
  // lc-lanes: hit < 2
  // lc-value: launch == hit
  // lc-value: bias == {30, 40}[hit]
  // lc-value: gain == {3, 4}[hit]
  // lc-value: *input == {300, 400}[hit]
  // lc-value: results[id] == hit * (3 * tid + 330)
  results[id] += gain * id + bias + *input + launch;
}

int expected(int id) { return 7 * id + 771; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  const lanecheck::DeviceArray<int> input(1);
  for (int launch = 0; launch < 2; ++launch) {
    const int values[] = {3 + launch, 30 + 10 * launch, 300 + 100 * launch};
    LC_CHECK(LC_API(MemcpyToSymbol)(gain, &values[0], sizeof(int)));
    LC_CHECK(LC_API(MemcpyToSymbol)(bias, &values[1], sizeof(int)));
    LC_CHECK(LC_API(Memcpy)(input.data(), &values[2], sizeof(int), LC_API(MemcpyHostToDevice)));
    kernel<<<1, threads>>>(results.data(), input.data(), launch);
    lanecheck::finish_kernels();
  }
  return lanecheck::count_wrong(results, expected);
}
