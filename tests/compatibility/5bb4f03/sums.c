// lc-exit: 0
static int add(int total, int term) {
  // lc-value: term == hit + 1
  // lc-stack: add, main
  return total + term;  // lc-mark: adding
}

int main(void) {
  int total = 0;
  for (int term = 1; term <= 3; term++) {
    total = add(total, term);  // lc-mark: call
  }
  float half = (float)total / 60;
  // lc-value: half == 0.1
  // lc-value: total == 7
  return half > 1;  // lc-mark: end
}
