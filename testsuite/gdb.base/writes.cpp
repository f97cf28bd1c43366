// The program succeeds only if a debugger has written to its variables.
#include <cstdint>

struct Pair {
  int kept;
  int changed;
};

std::uint64_t wide = 1;

int main() {
  int local = 2;
  Pair pair = {3, 4};
  const int sum = local + pair.kept + pair.changed;  // lc-mark: before
  const bool arrived = sum == 63 && wide == 0x500000006;
  return arrived ? 0 : 1;  // lc-mark: after
}
