! A device procedure has one argument by value and one by reference.
! lc-sources: device-dummy.cu
subroutine add(term, total) bind(c)
  implicit none
  integer, value :: term
  integer, intent(inout) :: total
  ! lc-value: term == 2
  ! lc-value: total == 40
  total = total + term  ! lc-mark: adding
end subroutine
