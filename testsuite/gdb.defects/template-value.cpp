// A template's value parameter, in its function.

template <int Step>
int advance(int from) {
  // lc-value: from == 2
  // lc-value: Step == 5
  return from + Step;  // lc-mark: use
}

int main() { return advance<5>(2) - 7; }
