// A local that is computed from a bit-field, which has cut a wider one short.
// lc-optimize: -O1
// lc-allow: unavailable
#include <lanecheck/fuzz.h>
int control = 42;
unsigned results[2];
struct Fields {
  long long wide : 35;
  unsigned narrow : 26;
};

__attribute__((noinline)) void cut(unsigned factor) {
  unsigned sum = factor;
  Fields first = {(long long)(sum * 0x9e3779b97f4a7c15ULL), 0};
  Fields second = {0, (unsigned)first.wide};
  sum += (unsigned)second.narrow | 1U;
  LC_WITNESS(sum);
  // lc-value: control == 42
  lanecheck::anchor();  // lc-mark: after
  results[factor] = second.narrow;
}

int main(int count, char** /*unused*/) { cut(count); }
