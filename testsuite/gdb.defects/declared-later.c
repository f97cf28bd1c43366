// A name means the outer variable until the block declares its own.

int main(int count, char** words) {
  int level = count + 10;
  {
    // lc-value: count == 1
    // lc-value: level == 11
    count += level;  // lc-mark: before
    int level = count * 2;
    count += level;
  }
  return words == 0 || count != 36;
}
