// A local, on the line before the one that changes it.
// lc-optimize: -O2
// lc-allow: unavailable
volatile unsigned seen;
__attribute__((noinline)) void use(unsigned value) { seen = value; }

__attribute__((noinline)) unsigned grow(unsigned start, unsigned step) {
  unsigned sum = step + step + start;
  use(sum);
  // lc-value: seen == 135
  // lc-value: sum == 135
  use(0);  // lc-mark: before
  sum += step | 1U;
  if (start % 3U == 0U) {
    start += 1;  // NOLINT(clang-analyzer-deadcode.DeadStores)
  }
  return sum;
}

int main(int count, char** words) { return words == 0 || grow(count, count + 66) != 202; }
