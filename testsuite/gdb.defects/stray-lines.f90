! A step into a procedure that takes a string, and a step to a line that reads a common block.
program stray_lines
  implicit none
  integer :: calls, length
  common /shared/ calls
  calls = 0
  ! lc-step: step -> first
  call measure('ab', length)  ! lc-mark: calling
  if (length + calls /= 4) stop 1
end program

subroutine measure(tag, length)
  implicit none
  character(len=*), intent(in) :: tag
  integer :: calls, length
  common /shared/ calls
  length = len(tag)  ! lc-mark: first
  ! lc-value: calls == 0
  ! lc-step: next -> counting
  length = length + 1  ! lc-mark: adding
  calls = calls + 1  ! lc-mark: counting
end subroutine
