! A statement that comes from an included file.
program included_lines
  implicit none
  integer :: total
  total = 1
  include 'included-lines.inc'
  ! lc-value: total == 2
  if (total /= 2) stop 1  ! lc-mark: after
end program
