! Procedures that each thread of a CUDA kernel calls. flang has no run-time library on the device, so
! arrays are assigned element by element.
! lc-sources: device-kernel.cu
! lc-launch: 1 x 40
module lanes
  use iso_c_binding, only: c_int
  implicit none
#include <lanecheck/witness.inc>
  type cell
    integer :: row
    real :: weight
  end type
contains
  function triple(number) result(tripled)
    integer, intent(in) :: number
    integer :: tripled, twice
    twice = 2 * number  ! lc-mark: in_triple
    ! lc-lanes: tid % 2 == 1
    ! lc-value: number == tid
    ! lc-value: twice == 2 * tid
    ! lc-stack: triple, diverge, launch called at odd
    tripled = twice + number  ! lc-mark: doubled
  end function

  subroutine diverge(thread, out) bind(c)
    integer(c_int), value :: thread
    integer(c_int), intent(out) :: out(0:39)
    integer :: table(-1:0, 2), turn, total
    logical :: is_odd
    complex :: z
    character(len=2) :: label
    type(cell) :: own
    is_odd = mod(thread, 2) == 1
    z = cmplx(thread, 0.1)
    label(1:1) = 'a'
    label(2:2) = 'b'
    own%row = thread + 1
    own%weight = 0.1 * thread
    do turn = 0, 3
      table(mod(turn, 2) - 1, turn / 2 + 1) = thread + turn
    end do
    ! lc-lanes: true
    ! lc-value: thread == tid
    ! lc-value: is_odd == (tid % 2 == 1)
    ! lc-value: z == {tid, 0.1}
    ! lc-value: label == "ab"
    ! lc-value: own == {.row = tid + 1, .weight = 0.1f * tid}
    ! lc-value: table == {{tid, tid + 1}, {tid + 2, tid + 3}}
    ! lc-value: TABLE(0, 2) == tid + 3
    total = 0  ! lc-mark: before
    if (is_odd) then
      ! lc-lanes: tid % 2 == 1
      ! lc-step: step -> in_triple when tid == 3
      ! lc-step: next -> doubled
      total = triple(thread)  ! lc-mark: odd
    else
      call lc_witness(LC_HERE, own%weight, z, table)
      ! lc-lanes: tid % 2 == 0
      total = own%row  ! lc-mark: even
    end if
    do turn = 1, mod(thread, 3)
      ! lc-lanes: hit < tid % 3
      ! lc-value: turn == hit + 1
      total = total + 1  ! lc-mark: loop
    end do
    ! lc-lanes: true
    ! lc-value: total == (tid % 2 ? 3 * tid : tid + 1) + tid % 3
    out(thread) = total  ! lc-mark: join
  end subroutine
end module
