// A global, and variables of its name in namespaces.

namespace first {
int limit = 11;
}
int limit = 22;

int main(int count, char** /*unused*/) {
  // lc-value: count == 1
  // lc-value: limit == 22
  int sum = limit + count;  // lc-mark: global
  {
    using first::limit;
    // lc-value: limit == 11
    sum += limit;  // lc-mark: declared
  }
  return sum - 34;
}
