// A sum and a minimum over an offloaded loop.
#include <lanecheck/expect.h>

#pragma omp declare target
int add(int partial, int term) {
  const int grown = partial + term;
  return grown;  // lc-mark: add
}
#pragma omp end declare target

int main() {
  int sum = 1000;
  int least = 1000;
// clang-format off
#pragma omp target parallel for num_threads(2) schedule(static, 2) reduction(+ : sum) \
    reduction(min : least) map(tofrom : sum, least)
  // clang-format on
  for (int i = 1; i <= 4; ++i) {
    sum = add(sum, 5 * i);
    least = sum < least ? sum : least;  // lc-mark: reduce
  }
  LC_EXPECT(sum == 1050 && least == 5);  // lc-mark: reduced
  return 0;
}
