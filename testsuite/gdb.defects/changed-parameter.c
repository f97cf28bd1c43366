// A struct that is passed on the stack, after the function has changed it.
// lc-optimize: -O2
// lc-allow: unavailable
struct Row {
  long cells[4];
};
volatile long seen;
__attribute__((noinline)) void use(long value) { seen = value; }

__attribute__((noinline)) void change(struct Row row) {
  row.cells[3] += 5;
  use(row.cells[3]);
  // lc-value: seen == 6
  // lc-value: row.cells[3] == 6
  use(0);  // lc-mark: after
  use(row.cells[3]);
}

int main(int count, char** words) {
  const struct Row row = {{0, 0, 0, count}};
  change(row);
  return words == 0;
}
