! Functions with one version for the device, built on its instructions, and a twin for the host.
module bit_counts
  use omp_lib, only: omp_is_initial_device
  implicit none
contains
  integer function device_popcount(bits)
    !$omp declare target
    integer(8), value :: bits
    integer :: ones
    ones = popcnt(bits)
    device_popcount = ones  ! lc-mark: device_popcount
  end function

  integer function device_first_set(bits)
    !$omp declare target
    integer(8), value :: bits
    integer :: position
    position = trailz(bits) + 1
    device_first_set = position  ! lc-mark: device_first_set
  end function

  integer function host_popcount(bits)
    !$omp declare target
    integer(8), value :: bits
    integer :: ones, bit
    ones = 0
    do bit = 0, 63
      if (btest(bits, bit)) ones = ones + 1
    end do
    host_popcount = ones  ! lc-mark: host_popcount
  end function

  integer function host_first_set(bits)
    !$omp declare target
    integer(8), value :: bits
    integer :: position
    position = 1
    do while (.not. btest(bits, position - 1))
      position = position + 1
    end do
    host_first_set = position  ! lc-mark: host_first_set
  end function

  ! flang has no declare variant, so the program chooses.
  subroutine count_bits(bits, ones, first)
    !$omp declare target
    integer(8), value :: bits
    integer, intent(out) :: ones, first
    if (omp_is_initial_device()) then
      ones = host_popcount(bits)
      first = host_first_set(bits)
    else
      ones = device_popcount(bits)
      first = device_first_set(bits)
    end if
  end subroutine

  integer(8) function shift(bits, distance)
    !$omp declare target
    integer(8), value :: bits
    integer, value :: distance
    integer(8) :: shifted
    shifted = shiftl(bits, distance)
    shift = shifted  ! lc-mark: shift
  end function
end module

program intrinsics
  use bit_counts
  implicit none
  type results
    integer :: ones, first
    integer(8) :: shifted
  end type
  integer(8), parameter :: pattern = int(z'70e1d2c300000000', 8)
  type(results) :: device, host
  !$omp target map(tofrom: device)
  call count_bits(pattern, device%ones, device%first)
  !$omp end target
  !$omp target parallel num_threads(2) map(tofrom: device)
  !$omp single
  device%shifted = shift(11_8, 60)
  !$omp end single
  !$omp end target parallel
  call count_bits(pattern, host%ones, host%first)  ! lc-mark: returned
  if (device%ones /= host%ones .or. device%first /= host%first) error stop 'wrong counts'
  if (shiftr(device%shifted, 60) /= 11) error stop 'wrong shift'
end program
