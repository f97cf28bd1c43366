// Negative bit-fields, of int and of signed char.

struct Fields {
  int wide : 4;
  signed char narrow : 4;
};

int main(void) {
  struct Fields fields = {-3, -3};
  // lc-value: fields.wide == -3
  // lc-value: fields.narrow == -3
  return fields.wide - fields.narrow;  // lc-mark: use
}
