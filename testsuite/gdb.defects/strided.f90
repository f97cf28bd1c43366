! A pointer to every second element of an array.
program strided
  implicit none
  integer, target :: cells(6)
  integer, pointer :: odd(:)
  cells = [1, 2, 3, 4, 5, 6]
  odd => cells(1:3:2)
  ! lc-value: cells == {1, 2, 3, 4, 5, 6}
  ! lc-value: odd == {1, 3}
  if (sum(odd) /= 4) stop 1  ! lc-mark: set
end program
