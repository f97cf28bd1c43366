// Plain host code: what every debugger must get right before GPU results mean anything.
#include <lanecheck/witness.h>

#include <cstdint>

struct Cell {
  int weight;
  char tag;
  double shares[2];
};

int scale(const Cell& cell, int factor) {
  // lc-mark: in_scale
  // lc-stack: scale, main
  // lc-hits: 4
  // lc-value: cell == {7, 'c', {0.25, -1.5}}
  // lc-value: factor == hit + 1
  return cell.weight * factor;
}

int main() {
  const Cell cell = {7, 'c', {0.25, -1.5}};
  volatile std::uint64_t wide = 0xfedcba9876543210;
  float third = 1.0F;
  int total = 0;
  for (int factor = 1; factor <= 4; ++factor) {
    third /= 3.0F;
    LC_WITNESS(factor, total, third, wide, cell.shares[1]);
    // lc-step: step -> in_scale
    // lc-step: finish -> call
    total += scale(cell, factor);  // lc-mark: call
  }
  if (total != 70) {
    return 1;  // lc-never
  }
  // lc-mark: end
  // lc-hits: 1
  // lc-value: wide == 0xfedcba9876543210
  // lc-value: third == 1.0 / 81 +- 0.001%
  return 0;
}
