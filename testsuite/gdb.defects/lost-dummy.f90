! Dummy arguments that a procedure has read for the last time, and one that gives an array its extent.
program lost_dummy
  implicit none
  integer :: table(2, 3), total
  table = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  call add_shaped(table, total)
  call add_sized(table, 2, total)
  if (total /= 32) stop 1
contains
  subroutine add_shaped(cells, total)
    integer, intent(in) :: cells(:, :)
    integer, intent(out) :: total
    total = sum(cells)
    ! lc-value: total == 21
    ! lc-value: cells == {{1, 2}, {3, 4}, {5, 6}}
    total = total + 1  ! lc-mark: shaped
  end subroutine
  subroutine add_sized(cells, rows, total)
    integer, value :: rows
    integer, intent(in) :: cells(0:rows - 1, 0:2)
    integer, intent(inout) :: total
    total = total + cells(rows - 1, 2) * cells(0, rows - 2)
    ! lc-value: rows == 2
    ! lc-value: cells(1, 2) == 6
    total = total + 4  ! lc-mark: sized
  end subroutine
end program
