// A local whose address was taken, after its last store has been optimized away.
// lc-optimize: -O2
#include <lanecheck/fuzz.h>
int control = 42;

__attribute__((noinline)) int first(int value, int& /*unused*/) { return value; }

int main(int count, char** /*unused*/) {
  int total = count;
  total += first(count, total);
  LC_WITNESS(total);
  // lc-value: control == 42
  lanecheck::anchor();  // lc-mark: after_call
  return total - 2;
}
