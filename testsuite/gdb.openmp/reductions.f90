! A sum and a minimum over an offloaded loop.
module adding
  implicit none
contains
  integer function add(partial, term)
    !$omp declare target
    integer, value :: partial, term
    integer :: grown
    grown = partial + term
    add = grown  ! lc-mark: add
  end function
end module

program reductions
  use adding
  implicit none
  integer :: sum, least, i
  sum = 1000
  least = 1000
  !$omp target parallel do num_threads(2) schedule(static, 2) reduction(+: sum) &
  !$omp   reduction(min: least) map(tofrom: sum, least)
  do i = 1, 4
    sum = add(sum, 5 * i)
    least = min(least, sum)  ! lc-mark: reduce
  end do
  if (sum /= 1050 .or. least /= 5) error stop 'wrong result'  ! lc-mark: reduced
end program
