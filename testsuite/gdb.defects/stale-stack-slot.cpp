// A local whose address was taken, after its last store has been optimized away.
// lc-allow: unavailable moved
// lc-optimize: -O2
#include <lanecheck/fuzz.h>

__attribute__((noinline)) int first(int value, int& /*unused*/) { return value; }

int main(int count, char** /*unused*/) {
  int total = count;
  total += first(count, total);
  LC_WITNESS(total);
  lanecheck::anchor();  // lc-mark: after_call
  return total - 2;
}
