// The data-sharing clauses of an offloaded loop.
#include <lanecheck/expect.h>

int main() {
  int scratch = 11;
  int seed = 40;
  int last = 13;
  int implicit = 17;
  int table[2] = {500, 600};
// clang-format off
#pragma omp target parallel for num_threads(2) schedule(static, 1) private(scratch) \
    firstprivate(seed) lastprivate(last) shared(table) map(tofrom : table, last)
  // clang-format on
  for (int i = 0; i < 2; ++i) {
    scratch = 20 + i;
    seed += i + 1;
    last = 30 + i;
    // lc-mark: in_loop
    // lc-each: i = 0..1
    // lc-value: scratch == 20 + i
    // lc-value: seed == 41 + i
    // lc-value: last == 30 + i
    // lc-value: implicit == 17
    // lc-value: table[i] == 500 + 100 * i
    table[i] += scratch + seed + implicit;
  }
  // lc-mark: after_loop
  // lc-host
  // lc-hits: 1
  // lc-value: scratch == 11
  // lc-value: seed == 40
  // lc-value: last == 31
  // lc-value: table == {578, 680}
  LC_EXPECT(scratch == 11 && seed == 40 && last == 31 && table[0] == 578 && table[1] == 680);
  return 0;
}
