// A local that is one more than the outer loop's index.
// lc-optimize: -O2
int cells[64];

__attribute__((noinline)) void sweep(int first, int last, int columns) {
  for (int outer = first; outer < last; ++outer) {
    for (int inner = 0; inner < columns; ++inner) {
      const int row = outer + 1;
      // lc-value: last == 1
      // lc-value: row == 1
      cells[row * columns + inner] = row;  // lc-mark: store
    }
  }
}

int main(int count, char** words) {
  sweep(count - 1, count, count + 2);
  return words == 0;
}
