// Jacobi relaxation over variable-length arrays: in OpenACC, in OpenMP offload (-DON_TARGET), or in
// OpenMP's host threads. Every value is a multiple of a power of two, so none is rounded.
#include <lanecheck/expect.h>

constexpr int most_sweeps = 5;
constexpr float tolerance = 10.0F;

#if defined(_OPENACC)
#pragma acc routine seq
#elif defined(ON_TARGET)
#pragma omp declare target
#endif
float average(const float* cells, int columns, int row, int column) {
  const int centre = row * columns + column;
  const float across = cells[centre - 1] + cells[centre + 1];
  const float down = cells[centre - columns] + cells[centre + columns];
  return (across + down) / 4;  // lc-mark: stencil
}
#if defined(ON_TARGET)
#pragma omp end declare target
#endif

int main(int argc, char** /*argv*/) {
  const int rows = 3 + argc;
  const int columns = 4 + argc;
  float grid[rows][columns];
  float next[rows][columns];
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool edge = row % (rows - 1) == 0 || column % (columns - 1) == 0;
      grid[row][column] = static_cast<float>(edge ? 8 * row + 4 * column + 4 : 1);
    }
  }

  int sweeps = 0;
  float error = 2 * tolerance;
#if defined(_OPENACC)
#pragma acc data copy(grid) create(next)
#elif defined(ON_TARGET)
#pragma omp target data map(tofrom : grid) map(alloc : next)
#endif
  while (error > tolerance && sweeps < most_sweeps) {
    error = 0;
#if defined(_OPENACC)
#pragma acc parallel loop gang num_gangs(2) vector_length(32) reduction(max : error)
#elif defined(ON_TARGET)
// clang-format off
#pragma omp target teams distribute parallel for collapse(2) num_teams(2) thread_limit(3) \
    reduction(max : error)
// clang-format on
#else
#pragma omp parallel for num_threads(2) reduction(max : error)
#endif
    for (int j = 0; j < rows - 2; ++j) {
#if defined(_OPENACC)
#pragma acc loop vector reduction(max : error)
#endif
      for (int i = 0; i < columns - 2; ++i) {
        const int row = j + 1;
        const int column = i + 1;
        next[row][column] = average(&grid[0][0], columns, row, column);  // lc-mark: averaging
        const float change = __builtin_fabsf(next[row][column] - grid[row][column]);
        error = __builtin_fmaxf(error, change);  // lc-mark: relaxed
      }
    }

#if defined(_OPENACC)
#pragma acc kernels loop independent
#elif defined(ON_TARGET)
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(2)
#else
#pragma omp parallel for num_threads(2)
#endif
    for (int j = 0; j < rows - 2; ++j) {
      for (int i = 0; i < columns - 2; ++i) {
        const int row = j + 1;
        const int column = i + 1;
        grid[row][column] = next[row][column];  // lc-mark: copy
      }
    }
    ++sweeps;  // lc-mark: swept
  }

  LC_EXPECT(sweeps == 2 && error == 8.4375F);  // lc-mark: done
  LC_EXPECT(grid[1][1] == 9.3125F && grid[2][3] == 24.3125F);
  return 0;
}
