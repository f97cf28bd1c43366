// A parameter that a loop changes, where nothing needs the loop's result.
// lc-optimize: -O1
// lc-allow: unavailable
volatile unsigned seen;
__attribute__((noinline)) void use(unsigned value) { seen = value; }

__attribute__((noinline)) void repeat(unsigned sum, unsigned step, unsigned turns) {
  unsigned turn = 0;
  do {
    sum += step | 1U;
  } while (++turn < turns % 3U);
  use(sum);
  // lc-value: seen == 106
  // lc-value: sum == 106
  use(0);             // lc-mark: after
  sum += turns | 1U;  // NOLINT(clang-analyzer-deadcode.DeadStores)
}

int main(int count, char** words) {
  repeat(100, 3, count + 1);
  return words == 0;
}
