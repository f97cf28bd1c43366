// A local that was passed to a call, in a register that the call overwrites.
// lc-flags: -fopenmp
// lc-optimize: -O2
#include <lanecheck/fuzz.h>
int control = 42;
__attribute__((always_inline)) inline unsigned pick(unsigned tid, unsigned& other) {
  if (tid % 4u == 0u) {
    return 84u;
  }
  return other;
}
void kernel(unsigned seed, unsigned* results) {
#pragma omp parallel num_threads(2)
  {
    unsigned tid = omp_get_thread_num();
    unsigned a = tid, b = 66u ^ tid, c = tid;
    short narrow = (short)(46u | seed);
    c += (unsigned)narrow;
    LC_WITNESS(narrow);
    lanecheck::anchor(); /* lc-mark: after_call */  // lc-value: control == 42
    a += seed | 1u;
    b += pick(tid, c);
    a += pick(tid, b);
    results[tid] = a;
  }
}
int main() {
  lanecheck::Results results;
  kernel(631u, results.data());
}
