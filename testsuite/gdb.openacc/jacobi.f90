! Jacobi relaxation over allocatable arrays, in OpenACC or in OpenMP offload. Every value is a multiple
! of a power of two, so none is rounded. No checked line is the last of its loop: see the defects that
! gdb.defects/loop-end.f90 shows.
module stencils
  implicit none
contains
  real function average(cells, columns, rows, column, row)
    !$acc routine seq
    !$omp declare target
    integer, value :: columns, rows, column, row
    real, intent(in) :: cells(0:columns - 1, 0:rows - 1)
    real :: across, down
    across = cells(column - 1, row) + cells(column + 1, row)
    down = cells(column, row - 1) + cells(column, row + 1)
    average = (across + down) / 4  ! lc-mark: stencil
  end function
end module

program jacobi
  use stencils
  implicit none
  real, parameter :: tolerance = 10
  real, allocatable :: grid(:, :), next(:, :)
  real :: error, change, mean
  integer :: rows, columns, row, column
  ! An optimizer must not count a sweep before it is done.
  integer, volatile :: sweeps
  logical :: is_edge

  rows = 4 + command_argument_count()
  columns = rows + 1
  allocate (grid(0:columns - 1, 0:rows - 1), next(0:columns - 1, 0:rows - 1))
  do row = 0, rows - 1
    do column = 0, columns - 1
      is_edge = mod(row, rows - 1) == 0 .or. mod(column, columns - 1) == 0
      grid(column, row) = merge(8 * row + 4 * column + 4, 1, is_edge)
    end do
  end do

  sweeps = 0
  error = 2 * tolerance
  !$acc data copy(grid) create(next)
  !$omp target data map(tofrom: grid) map(alloc: next)
  do while (error > tolerance .and. sweeps < 5)
    error = 0
    !$acc parallel loop gang num_gangs(2) vector_length(32) reduction(max: error)
    !$omp target teams distribute parallel do collapse(2) num_teams(2) thread_limit(3) &
    !$omp   private(change) reduction(max: error) map(tofrom: error)
    do row = 1, rows - 2
      !$acc loop vector private(change) reduction(max: error)
      do column = 1, columns - 2
        next(column, row) = average(grid, columns, rows, column, row)  ! lc-mark: averaging
        change = next(column, row) - grid(column, row)
        change = abs(change)  ! lc-mark: relaxed
        error = max(error, change)
      end do
    end do

    !$acc parallel loop num_gangs(1) vector_length(32) private(mean)
    !$omp target teams distribute parallel do num_teams(1) thread_limit(2) private(mean)
    do row = 1, rows - 2
      do column = 1, columns - 2
        mean = next(column, row)  ! lc-mark: copy
        grid(column, row) = mean
      end do
    end do
    sweeps = sweeps + 1  ! lc-mark: swept
  end do
  !$omp end target data
  !$acc end data

  if (sweeps /= 2 .or. error /= 8.4375) error stop 'wrong error'  ! lc-mark: done
  if (grid(1, 1) /= 9.3125 .or. grid(3, 2) /= 24.3125) error stop 'wrong grid'
end program
