! Two threads record values of each sort that the witness takes.
module recording
  implicit none
#include <lanecheck/witness.inc>
contains
  subroutine mix(item, total)
    integer, value :: item
    real(8), intent(inout) :: total
    integer(1) :: byte
    integer(8) :: hash
    logical :: is_odd
    real :: share
    complex :: turn
    character(len=3) :: label
    integer :: table(-1:0, 3), i
    byte = int(-20 * item, 1)
    hash = 2654435761_8 * item
    is_odd = mod(item, 2) == 1
    share = 1.0 / item
    turn = cmplx(cos(share), sin(share))
    label = achar(96 + item) // '!'
    table = reshape([(item * i, i = 1, 6)], [2, 3])
    call lc_witness(LC_HERE, item, byte, hash, is_odd, share, &
                    turn, label, total)
    call lc_witness(LC_HERE, table, table(0, :))
    total = total + share  ! lc-mark: recorded
  end subroutine
end module

program witness
  use recording
  implicit none
  real(8) :: total
  integer :: item
  total = 0
  !$omp parallel do num_threads(2) reduction(+: total)
  do item = 1, 4
    call mix(item, total)
  end do
  if (abs(total - 25d0 / 12) > 1d-6) stop 1
end program
