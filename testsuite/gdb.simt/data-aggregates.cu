// One local of each compound type.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

struct Point {
  short x;
  double y;
};

struct Segment {
  char tag;
  Point ends[2];
};

struct Weighted : Point {
  int weight;
};

union Word {
  unsigned whole;
  unsigned short halves[2];
};

struct Fields {
  unsigned low : 3;
  int negative : 7;
  unsigned high : 22;
};

enum Colour { red, green = 5, blue };
enum class Side : unsigned char { left = 1, right = 200 };

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  const auto natural = static_cast<unsigned>(id);
  const int4 quad = make_int4(id, -id, 2 * id, 7);
  const float2 duo = make_float2(0.5F * static_cast<float>(id), -1.5F);
  const Segment segment = {'s', {{static_cast<short>(id), 0.5}, {-3, 2.0 * id}}};
  const Weighted weighted = {{4, 1.0 * id}, 3 * id};
  const Word word = {0x70000 + natural};
  const Fields fields = {natural % 8, -id, 0x3fff00 + natural};
  const Colour colour = id % 2 == 0 ? red : blue;
  const Side side = id % 3 == 0 ? Side::left : Side::right;
  const int matrix[2][3] = {{id, 1, 2}, {3, 4, -id}};
  const char text[4] = {'i', 'd', static_cast<char>('0' + id % 10), '\0'};
  // lc-mark: aggregates
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: quad.x == tid
  // lc-value: quad.y == -tid
  // lc-value: quad.z == 2 * tid
  // lc-value: quad.w == 7
  // lc-value: duo.x == 0.5 * tid
  // lc-value: duo.y == -1.5
  // lc-value: segment == {.tag = 's', .ends = {{.x = tid, .y = 0.5}, {.x = -3, .y = 2 * tid}}}
  // lc-value: segment.ends[1].y == 2 * tid
  // lc-value: weighted == {{.x = 4, .y = tid}, .weight = 3 * tid}
  // lc-value: weighted.y == tid
  // lc-value: word == {.whole = 0x70000 + tid, .halves = {tid, 7}}
  // lc-value: fields == {.low = tid % 8, .negative = -tid, .high = 0x3fff00 + tid}
  // lc-value: fields.negative == -tid
  // lc-value: colour == (tid % 2 ? "blue" : "red")
  // lc-value: side == (tid % 3 ? "Side::right" : "Side::left")
  // lc-value: (int)side == (tid % 3 ? 200 : 1)
  // lc-value: matrix == {{tid, 1, 2}, {3, 4, -tid}}
  // lc-value: matrix[id % 2][2] == (tid % 2 ? -tid : 2)
  // lc-value: text == {'i', 'd', '0' + tid % 10, 0}
  results[id] = id;
  results[id] += quad.x + quad.y + quad.z + quad.w + static_cast<int>(2 * (duo.x + duo.y));
  results[id] += segment.tag + segment.ends[0].x + weighted.weight + static_cast<int>(word.whole);
  results[id] += fields.low + fields.negative + fields.high + colour + static_cast<int>(side);
  results[id] += matrix[id % 2][1] + text[2];
}

int expected(int id) {
  const int constants = 4 + 's' + 0x70000 + 0x3fff00 + '0';
  return constants + 9 * id + id % 8 + id % 10 + (id % 2 == 0 ? 1 : 10) + (id % 3 == 0 ? 1 : 200);
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
