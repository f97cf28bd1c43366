! Two offloaded threads record what they compute, and one of them takes an arm alone.
module hashing
  implicit none
#include <lanecheck/witness.inc>
contains
  integer function mix(item)
    !$omp declare target
    integer, value :: item
    integer :: hash
    hash = 31 * item + 7
    if (item > 2) then
      call lc_witness(LC_HERE, item, hash)
      hash = ieor(hash, 5)  ! lc-mark: in_arm
    end if
    mix = hash
  end function
end module

program witness
  use hashing
  implicit none
  integer :: hashes(4), item
  !$omp target parallel do num_threads(2) schedule(static, 2) map(from: hashes)
  do item = 1, 4
    hashes(item) = mix(item)
  end do
  if (any(hashes /= [38, 69, 97, 134])) error stop 'wrong result'
end program
