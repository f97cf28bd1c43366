// A parallel region stands in the scope of locals that it does not use; one of them hides a global.
// lc-flags: -fopenmp

int tag = 111;

int main(void) {
  int tag = 222, spare = 33, total = 0;
#pragma omp parallel num_threads(1)
  {
    // lc-mark: region
    // lc-hits: 1
    // lc-value: tag == 222
    // lc-value: spare == 33
    total += 1;
  }
  return tag + spare + total == 256 ? 0 : 1;
}
