! A string of assumed length that flang no longer describes.
program lost_string
  implicit none
  character(len=4) :: copy
  call keep('ab', copy)
  if (copy /= 'ab!') stop 1
contains
  subroutine keep(tag, copy)
    character(len=*), intent(in) :: tag
    character(len=4), intent(out) :: copy
    copy = tag
    ! lc-value: copy == "ab"
    ! lc-value: tag == "ab"
    copy(3:3) = '!'  ! lc-mark: copied
  end subroutine
end program
