// A static local of a parallel region.
// lc-flags: -fopenmp

int main() {
  int seen = 0;
#pragma omp parallel num_threads(1)
  {
    static int tile[2];
    tile[1] = 123456;
    // lc-value: tile[1] == 123456
    // lc-value: seen == 0
    // lc-hits: 1
    seen = tile[1];  // lc-mark: use
  }
  return seen == 123456 ? 0 : 1;
}
