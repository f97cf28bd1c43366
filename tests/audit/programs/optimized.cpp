// Sets its variables in each of the ways that the copy of an optimized build must follow.
#include <cstdio>
#include <initializer_list>

// NOLINTBEGIN(readability-braces-around-statements): the copy must cope with bodies that have none.

#define SWAP(a, b)   \
  do {               \
    const int t = a; \
    (a) = b;         \
    (b) = t;         \
  } while (0)

struct Pair {
  int low, high;
};

__attribute__((noinline)) int shout(int value) { return std::printf("%d\n", value); }

__attribute__((noinline)) int scale(int value, int factor) {
  shout(value);
  shout(value * factor);
  return value + factor;
}

template <typename Number>
__attribute__((noinline)) Number total(Number step, int count) {
  Number sum = 100;
  for (int index = 0; index < count; ++index)
    sum += step * shout(index);
  shout(static_cast<int>(sum));
  return sum;
}

__attribute__((noinline)) int ways(int seed) {
  int late;
  late = seed + 1000;
  shout(late);
  Pair pair = {seed + 2000, seed + 3000};
  if (shout(pair.low) > 0)
    pair.high += 7;
  int left = seed + 4000, right = seed + 5000;
  SWAP(left, right);
  int countdown = seed + 2;
  while (countdown-- > 0) {
    shout(left + countdown);
  }
  int aliased = seed + 6000;
  int& alias = aliased;
  alias += shout(right);
  const int captured = seed + 7000;
  const auto add = [=](int more) {
    shout(captured + more);
    return captured + more;
  };
  for (const int item : {11, 22}) {
    shout(add(item));
  }
  shout(pair.high);
  return late + pair.low + aliased;
}

int main(int count, char**) {
  scale(6000 * count, count + 2);
  scale(7000 * count, count + 3);
  total(count + 4, count + 3);
  total(count + 0.25, count + 2);
  ways(count);
  return 0;
}
// NOLINTEND(readability-braces-around-statements)
