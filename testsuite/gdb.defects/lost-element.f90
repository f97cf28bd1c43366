! An element of an assumed-shape array whose descriptor flang no longer describes.
program lost_element
  implicit none
  integer :: table(2), total
  table = [1, 2]
  call add(table, total)
  if (total /= 4) stop 1
contains
  subroutine add(cells, total)
    integer, intent(in) :: cells(:)
    integer, intent(out) :: total
    total = sum(cells)
    ! lc-value: total == 3
    ! lc-value: cells(2) == 2
    total = total + 1  ! lc-mark: summed
  end subroutine
end program
