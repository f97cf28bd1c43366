// The constructs that share work out on a device: teams, distribute, collapse and simd.
#include <lanecheck/expect.h>
#include <omp.h>

#pragma omp declare target
int weigh(int row, int column) {
  const int weight = 10 * row + column + 1;
  return weight;  // lc-mark: weigh
}
#pragma omp end declare target

void teams() {
  int tags[2] = {};
#pragma omp target teams num_teams(2) thread_limit(1) map(tofrom : tags)
  {
    const int team = omp_get_team_num();
    tags[team] = 70 + team;  // lc-mark: teams
  }
  LC_EXPECT(tags[0] == 70 && tags[1] == 71);
}

void distribute() {
  int squares[4] = {};
#pragma omp target teams distribute num_teams(2) thread_limit(1) map(tofrom : squares)
  for (int i = 1; i <= 4; ++i) {
    const int square = i * i;
    const int slot = i - 1;  // lc-mark: distribute
    squares[slot] = square;  // lc-mark: distribute_end
  }
  LC_EXPECT(squares[0] == 1 && squares[1] == 4 && squares[2] == 9 && squares[3] == 16);
}

void collapse() {
  int weights[2][3] = {};
// clang-format off
#pragma omp target teams distribute parallel for collapse(2) num_teams(2) thread_limit(3) \
    map(tofrom : weights)
  // clang-format on
  for (int row = 0; row < 2; ++row) {
    for (int column = 0; column < 3; ++column) {
      if (column != 1) {
        weights[row][column] = weigh(row, column);  // lc-mark: collapse
      }
    }
  }
  LC_EXPECT(weights[0][0] == 1 && weights[0][1] == 0 && weights[1][2] == 13);
}

void simd() {
  int triples[3] = {};
#pragma omp target simd map(tofrom : triples)
  for (int i = 1; i <= 3; ++i) {
    const int triple = 3 * i;
    triples[i - 1] = triple;  // lc-mark: simd
  }
  LC_EXPECT(triples[0] == 3 && triples[1] == 6 && triples[2] == 9);
}

int main() {
  teams();
  distribute();
  collapse();
  simd();
  return 0;
}
