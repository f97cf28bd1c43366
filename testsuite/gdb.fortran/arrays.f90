! Arrays with any bounds and rank: fixed, allocatable, pointed to, and as each sort of dummy argument.
module sums
  implicit none
contains
  subroutine add_shaped(cells, total)
    integer, intent(in) :: cells(0:, :)
    integer, intent(inout) :: total
    ! lc-value: cells == {{{1, 2}, {3, 4}, {5, 6}}, {{1, 2}, {5, 6}}}[hit]
    ! lc-value: total == {0, 21}[hit]
    total = total + sum(cells)  ! lc-mark: assumed_shape
  end subroutine

  subroutine add_sized(count, cells, more, total)
    integer, intent(in) :: count, cells(count), more(*)
    integer, intent(inout) :: total
    integer :: doubled(count)
    doubled = 2 * cells
    ! lc-value: cells == {1, 2, 3}
    ! lc-value: doubled == {2, 4, 6}
    ! lc-value: more(4) == 4
    total = total + sum(doubled) + more(4)  ! lc-mark: explicit_shape
  end subroutine

  subroutine grow(series)
    real(8), allocatable, intent(inout) :: series(:)
    allocate (series(-1:0), source=0.1d0)
    ! lc-value: series == {0.1, 0.1}
    series(0) = 0.2d0  ! lc-mark: allocatable_dummy
  end subroutine
end module

program arrays
  use sums
  implicit none
  integer, target :: table(-1:0, 3)
  integer :: cube(2, 1, 2), total, i
  logical :: flags(2)
  complex :: roots(2)
  character(len=3) :: names(2)
  real, allocatable :: grid(:, :), none(:)
  real(8), allocatable :: series(:)
  integer, pointer :: row(:)

  table = reshape([(i, i = 1, 6)], [2, 3])
  cube = reshape([(10 * i, i = 1, 4)], [2, 1, 2])
  flags = [.false., .true.]
  roots = [(0.0, 1.0), (0.1, -1.0)]
  names = ['ab ', 'c)d']
  allocate (grid(2:3, 0:1), none(0))
  grid = reshape([(0.1 * i, i = 1, 4)], [2, 2])
  row => table(0, :)
  ! lc-value: table == {{1, 2}, {3, 4}, {5, 6}}
  ! lc-value: table(-1, 3) == 5
  ! lc-value: table(0, 2:3) == {4, 6}
  ! lc-value: lbound(table) == {-1, 1}
  ! lc-value: cube == {{{10, 20}}, {{30, 40}}}
  ! lc-value: flags == {false, true}
  ! lc-value: roots == {{0, 1}, {0.1, -1}}
  ! lc-value: names == {"ab", "c)d"}
  ! lc-value: grid == {{0.1f, 0.1f * 2}, {0.1f * 3, 0.1f * 4}}
  ! lc-value: grid(3, 0) == 0.2
  ! lc-value: size(none) == 0
  ! lc-value: allocated(series) == false
  ! lc-value: row == {2, 4, 6}
  ! lc-type: table == integer, dimension(-1:0, 3)
  total = 0  ! lc-mark: set
  call add_shaped(table, total)
  call add_shaped(table(:, 1:3:2), total)
  call add_sized(3, table, table, total)
  call grow(series)
  ! lc-value: series == {0.1, 0.2}
  ! lc-value: ubound(series) == {0}
  ! lc-type: series == real(8), allocatable, dimension(-1:0)
  if (total /= 51 .or. sum(row) + sum(cube) /= 112) stop 1  ! lc-mark: summed
  if (flags(1) .or. aimag(sum(roots)) /= 0 .or. names(1) /= 'ab') stop 2
end program
