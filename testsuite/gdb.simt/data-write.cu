// The debugger changes variables in three threads. Given any argument, the program expects that.
#include <lanecheck/simt.h>

constexpr int threads = 37;

__global__ void kernel(int* results) {
  __shared__ int tile[threads];
  const int id = static_cast<int>(threadIdx.x);
  int scalar = 10 * id;
  int cells[2] = {id, -id};
  tile[id] = 2 * id;
  results[id] = 1;  // lc-mark: before
  scalar += cells[id % 2] + tile[id];
  results[id] += scalar;  // lc-mark: after
}

int untouched(int id) { return 1 + (id % 2 == 0 ? 13 : 11) * id; }

int written(int id) {
  return untouched(id) + (id == 5 ? 1000 : 0) + (id == 34 ? 2000 : 0) + (id == 18 ? 3000 : 0);
}

int main(int argc, char** /*argv*/) {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, argc > 1 ? written : untouched);
}
