! A procedure takes every other column of an array, as an argument of assumed shape.
! lc-optimize: -O2
! lc-flags: -fno-inline
module sums
  implicit none
contains
  subroutine add(cells, total)
    integer, intent(in) :: cells(0:, :)
    integer, intent(inout) :: total
    ! lc-value: cells == {{1, 2}, {5, 6}}
    total = total + sum(cells)  ! lc-mark: adding
  end subroutine
  ! The field that is not stored then holds 0, and not whatever the loader has left.
  subroutine wipe_stack()
    integer, volatile :: space(256)
    space = 0
  end subroutine
  subroutine add_odd_columns(total)
    integer :: table(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3]), total
    call add(table(:, 1:3:2), total)
  end subroutine
end module

program lost_stride
  use sums
  integer :: total = 0
  call wipe_stack()
  call add_odd_columns(total)
  if (total /= 14) stop 1
end program
