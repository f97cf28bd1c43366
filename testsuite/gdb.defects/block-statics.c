// Two blocks of one function, each with a static of the same name.

int main(void) {
  int sum = 0;
  {
    static int kept = 11;
    // lc-value: sum == 0
    // lc-value: kept == 11
    sum += kept++;  // lc-mark: first
  }
  {
    static int kept = 22;
    // lc-value: kept == 22
    sum += kept++;  // lc-mark: second
  }
  return sum - 33;
}
