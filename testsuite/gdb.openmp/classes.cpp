// C++ in target regions: member functions, a mapped this, a template and a lambda.
#include <lanecheck/expect.h>

#pragma omp declare target
struct Shape {
  int sides;
};

struct Box : Shape {
  double width;
  double height;

  double area(double scale) const {
    const double plain = width * height;
    // lc-mark: member
    // lc-hits: 1
    // lc-stack: area, *measure* called at mapped_this
    // lc-value: *this == {{4}, 1.5, 6.0}
    // lc-value: scale == 2.0
    return plain * scale;
  }

  double measure();
};

template <typename Number>
Number larger(const Number& left, const Number& right) {
  // lc-mark: in_template
  // lc-hits: 1
  // lc-value: left == 45
  // lc-value: right == 9
  return left < right ? right : left;
}
#pragma omp end declare target

double Box::measure() {
  double result = 0;
#pragma omp target map(tofrom : this [0:1]) map(from : result)
  {
    height *= 2;
    // lc-mark: mapped_this
    // lc-hits: 1
    // lc-value: this->height == 6.0
    result = area(2.0);
  }
  return result;
}

int main() {
  Box box = {{4}, 1.5, 3.0};
  LC_EXPECT(box.measure() == 18.0 && box.height == 6.0);

  int result = 0;
#pragma omp target map(from : result)
  {
    int factor = 7;
    int offset = 2;
    const auto scale = [factor, &offset](int number) {
      // lc-mark: in_lambda
      // lc-hits: 1
      // lc-value: number == 6
      // lc-value: factor == 7
      // lc-value: offset == 3
      return factor * number + offset;
    };
    factor = 9;
    offset = 3;
    result = larger(scale(6), factor);
  }
  LC_EXPECT(result == 45);
  return 0;
}
