// Adds up squares. With an argument, it also calls the shared library of that name.
#include <dlfcn.h>

template <typename Number>
Number square(Number number) {
  return number * number;  // lc-mark: in_square
}

int main(int argc, char** argv) {
  int sum = 0;
  for (int round = 0; round < 4; ++round) {
    sum += square(round);  // lc-mark: add
  }
  sum += static_cast<int>(square(3.0));  // lc-mark: last
  if (argc > 1) {
    void* entry = dlsym(dlopen(argv[1], RTLD_NOW), "twice");
    sum = entry == nullptr ? 0 : reinterpret_cast<int (*)(int)>(entry)(sum) / 2;
  }
  return sum == 23 ? 0 : 1;
}
