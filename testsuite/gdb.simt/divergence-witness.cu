// Three steps of the Collatz sequence from each thread's own start.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>
#include <lanecheck/witness.h>

constexpr int threads = 37;
constexpr int rounds = 3;

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int number = 7 * id + 3;
  for (int round = 0; round < rounds; ++round) {
    if (number % 2 == 0) {
      LC_WITNESS(id, round, number);
      number /= 2;  // lc-mark: halves
    } else {
      LC_WITNESS(id, round, number);
      number = 3 * number + 1;  // lc-mark: triples
    }
  }
  results[id] = number;
}

int expected(int id) {
  int number = 7 * id + 3;
  for (int round = 0; round < rounds; ++round) {
    number = number % 2 == 0 ? number / 2 : 3 * number + 1;
  }
  return number;
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
