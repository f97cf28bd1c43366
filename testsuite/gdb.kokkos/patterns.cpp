// Kokkos's patterns: functor and lambda, parallel_for and parallel_reduce, range and team policies.
// The one argument is the size of a team.
#include <lanecheck/expect.h>

#include <Kokkos_Core.hpp>
#include <cstdlib>

using Table = Kokkos::View<double**, Kokkos::LayoutRight>;
using Teams = Kokkos::TeamPolicy<>;
using Member = Teams::member_type;

constexpr int rows = 4;
constexpr int rows_a_team = 2;

#if KOKKOS_VERSION < 40700 || defined(KOKKOS_ENABLE_IMPL_VIEW_LEGACY)
int view_is_mdspan = 0;
#else
int view_is_mdspan = 1;
#endif

// Where a member of a team starts. It takes every team_size-th row from there.
KOKKOS_INLINE_FUNCTION int first_row(const Member& member) {
  return member.league_rank() * rows_a_team + member.team_rank();  // lc-mark: first_row
}

// Every statement at a mark uses all that is checked there, which keeps it live on a GPU.
struct Fill {
  Table input;
  Table output;
  double scale;

  KOKKOS_FUNCTION void operator()(int row) const {
    const double* cells = input.data();
    output(row, 0) = scale * cells[2 * row + 1];  // lc-mark: functor_for_range
  }

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const double* cells = input.data();
    const int league = member.league_rank();
    const int rank = member.team_rank();
    for (int row = first_row(member); row / rows_a_team == league; row += member.team_size()) {
      output(row, 1) = scale * cells[2 * row] + 100 * league + rank;  // lc-mark: functor_for_team
    }
  }
};

struct Total {
  using value_type = double;

  Table input;
  double scale;

  KOKKOS_FUNCTION void operator()(int row, double& sum) const {
    const double* cells = input.data();
    sum += cells[2 * row];
    sum += scale * cells[2 * row + 1];  // lc-mark: functor_reduce_range
  }

  KOKKOS_FUNCTION void operator()(const Member& member, double& sum) const {
    const double* cells = input.data();
    const int league = member.league_rank();
    const int rank = member.team_rank();
    for (int row = first_row(member); row / rows_a_team == league; row += member.team_size()) {
      sum += cells[2 * row];
      sum += scale * cells[2 * row + 1] + 100 * league + rank;  // lc-mark: functor_reduce_team
    }
  }

  KOKKOS_FUNCTION void init(double& sum) const { sum = 0; }

#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void join(volatile double& sum, const volatile double& part) const {
    sum = sum + part;
  }
#else
  KOKKOS_FUNCTION void join(double& sum, const double& part) const { sum += part; }
#endif
};

double cell(int row, int column) { return 10 * row + column + 1.5; }

void expect_results(const Table& output, double scale, int team_size, double by_range,
                    double by_team) {
  const auto copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), output);
  double total = 0;
  int ranks = 0;
  for (int row = 0; row < rows; ++row) {
    const int rank_tag = 100 * (row / rows_a_team) + row % team_size;
    LC_EXPECT(copy(row, 0) == scale * cell(row, 1));
    LC_EXPECT(copy(row, 1) == scale * cell(row, 0) + rank_tag);
    ranks += rank_tag;
    total += cell(row, 0) + scale * cell(row, 1);
  }
  LC_EXPECT(by_range == total && by_team == total + ranks);  // lc-mark: totals
}

void with_functors(const Table& input, const Teams& teams, double scale) {
  const Table output("output", rows, 2);
  double by_range = 0;
  double by_team = 0;
  Kokkos::parallel_for(rows, Fill{input, output, scale});
  Kokkos::parallel_for(teams, Fill{input, output, scale});
  Kokkos::parallel_reduce(rows, Total{input, scale}, by_range);
  Kokkos::parallel_reduce(teams, Total{input, scale}, by_team);
  expect_results(output, scale, teams.team_size(), by_range, by_team);
}

void with_lambdas(const Table& input, const Teams& teams, double scale) {
  const Table output("output", rows, 2);
  double by_range = 0;
  double by_team = 0;
  const auto fill_row = KOKKOS_LAMBDA(int row) {
    const double* cells = input.data();
    output(row, 0) = scale * cells[2 * row + 1];  // lc-mark: lambda_for_range
  };
  const auto fill_rows = KOKKOS_LAMBDA(const Member& member) {
    const double* cells = input.data();
    const int league = member.league_rank();
    const int rank = member.team_rank();
    for (int row = first_row(member); row / rows_a_team == league; row += member.team_size()) {
      output(row, 1) = scale * cells[2 * row] + 100 * league + rank;  // lc-mark: lambda_for_team
    }
  };
  const auto add_row = KOKKOS_LAMBDA(int row, double& sum) {
    const double* cells = input.data();
    sum += cells[2 * row];
    sum += scale * cells[2 * row + 1];  // lc-mark: lambda_reduce_range
  };
  const auto add_rows = KOKKOS_LAMBDA(const Member& member, double& sum) {
    const double* cells = input.data();
    const int league = member.league_rank();
    const int rank = member.team_rank();
    for (int row = first_row(member); row / rows_a_team == league; row += member.team_size()) {
      sum += cells[2 * row];
      sum += scale * cells[2 * row + 1] + 100 * league + rank;  // lc-mark: lambda_reduce_team
    }
  };
  Kokkos::parallel_for(rows, fill_row);
  Kokkos::parallel_for(teams, fill_rows);
  Kokkos::parallel_reduce(rows, add_row, by_range);
  Kokkos::parallel_reduce(teams, add_rows, by_team);
  expect_results(output, scale, teams.team_size(), by_range, by_team);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int team_size = argc > 1 ? std::atoi(argv[1]) : 1;
  const Table input("input", rows, 2);
  const auto mirror = Kokkos::create_mirror_view(input);
  for (int row = 0; row < rows; ++row) {
    mirror(row, 0) = cell(row, 0);
    mirror(row, 1) = cell(row, 1);
  }
  Kokkos::deep_copy(input, mirror);
  const Teams teams(rows / rows_a_team, team_size);
  with_functors(input, teams, 2.0);
  with_lambdas(input, teams, 4.0);
  return 0;
}
