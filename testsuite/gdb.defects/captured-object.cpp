// A member, read in a lambda that has captured a copy of the object.
// lc-flags: -std=c++17

struct Counter {
  int count;
  int plus(int step) {
    auto add = [*this](int amount) {
      // lc-value: amount == 2
      // lc-value: count == 7
      return count + amount;  // lc-mark: use
    };
    return add(step);
  }
};

int main() {
  Counter counter = {7};
  return counter.plus(2) - 9;
}
