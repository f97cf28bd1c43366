// A lambda's capture, first used in an arm that never runs.

int main(int count, char** /*unused*/) {
  constexpr bool kTracing = false;
  auto plus = [=](int sum) {
    if (kTracing) {
      // lc-never
      sum -= count;  // lc-mark: dead
    }
    // lc-value: sum == 2
    sum += count;  // lc-mark: live
    return sum;
  };
  return plus(2) - 3;
}
