extern "C" int twice(int number) {
  return 2 * number;  // lc-mark: in_library
}
