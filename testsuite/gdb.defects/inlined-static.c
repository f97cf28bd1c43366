// A static local of a function that exists only inlined.

static inline __attribute__((always_inline)) int next(int step) {
  static int kept = 11;
  // lc-value: step == 2
  // lc-value: kept == 11
  kept += step;  // lc-mark: use
  return kept;
}

int main(void) { return next(2) - 13; }
