// The counter of a parallel loop. The bound must be known only at run time.
// lc-flags: -fopenmp

int main(int argc, char** argv) {
  (void)argv;
  int length = 7 + argc;
  long sum = 1000;
#pragma omp parallel for reduction(+ : sum) num_threads(1)
  for (int k = 0; k < length; k++) {
    // lc-mark: body
    // lc-hits: 8
    // lc-value: k == hit
    sum += 3L * k;
  }
  return sum == 1084 ? 0 : 1;
}
