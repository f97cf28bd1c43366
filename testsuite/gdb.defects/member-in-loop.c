// A member of a union, after a loop has changed it.
// lc-optimize: -O2
// lc-allow: unavailable
union Either {
  struct {
    unsigned tag;
    signed char load;
  } one;
  unsigned whole[2];
};
volatile unsigned seen;
__attribute__((noinline)) void use(unsigned value) { seen = value; }

int main(int count, char** words) {
  union Either either = {{count, (signed char)count}};
  for (int turn = 0; turn < count % 3; ++turn) {
    either.one.tag += count;
    use(either.one.tag);
    // lc-value: seen == 2
    // lc-value: either.one.tag == 2
    use(0);  // lc-mark: after
  }
  return words == 0 || either.whole[0] != 2;
}
