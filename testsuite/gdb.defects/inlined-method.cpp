// A method that is inlined although nothing is optimized.

struct Counter {
  int count;
  __attribute__((always_inline)) int plus(int step) const {
    // lc-value: step == 2
    // lc-value: count == 7
    return count + step;  // lc-mark: use
  }
};

int main() {
  const Counter counter = {7};
  return counter.plus(2) - 9;
}
