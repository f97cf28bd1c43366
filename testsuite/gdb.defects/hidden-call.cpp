// A bad store that is the first instruction of one piece of an inlined call.
// lc-optimize: release
#include <lanecheck/planted.h>

__attribute__((noinline)) unsigned outer(unsigned tid, unsigned result, lanecheck::Trail trail) {
  const auto inner = [=](lanecheck::Trail calls) {
    return LC_FAULT(store, tid, calls);  // lc-mark: store
  };
  inner(LC_CALL(trail));
  return result;
}

int main(int count, char**) {
  volatile unsigned seen = 0;
  LC_RUN_TO_FAULT(seen = outer(count, count, 0));
  return static_cast<int>(seen);
}
