// The counter of a parallel loop under each schedule. The bounds are known only at run time, but
// for the last loop's.
// lc-env: OMP_SCHEDULE=dynamic,3
#include <lanecheck/expect.h>
#include <lanecheck/witness.h>

int main(int argc, char** /*argv*/) {
  const int length = 3 + argc;
  int sum = 0;
#pragma omp parallel for schedule(static) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < length; ++k) {
    // lc-mark: static_blocks
    // lc-each: k = 0..3
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for schedule(static, 1) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < length; ++k) {
    // lc-mark: static_chunks
    // lc-each: k = 0..3
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for schedule(dynamic) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < length; ++k) {
    // lc-mark: dynamic
    // lc-each: k = 0..3
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for schedule(guided) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < length; ++k) {
    // lc-mark: guided
    // lc-each: k = 0..3
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for schedule(runtime) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < length; ++k) {
    // lc-mark: runtime
    // lc-each: k = 0..3
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int k = length; k > 0; --k) {
    // lc-mark: downwards
    // lc-each: k = 1..4
    // lc-hits: 1
    sum += k;
  }
#pragma omp parallel for collapse(2) num_threads(2) reduction(+ : sum)
  for (int row = 0; row < length / 2; ++row) {
    for (int column = 0; column < length - 1; ++column) {
      // lc-mark: collapsed
      // lc-each: row = 0..1
      // lc-each: column = 0..2
      sum += row * column;
    }
  }
#pragma omp parallel for schedule(dynamic) num_threads(2) reduction(+ : sum)
  for (int k = 0; k < 4; ++k) {
    // Only the program knows which thread has which partial sum.
    LC_WITNESS(k, sum);
    // lc-mark: constant_bound
    // lc-each: k = 0..3
    sum += k;
  }
  LC_EXPECT(sum == 6 * 6 + 10 + 3);
  return 0;
}
