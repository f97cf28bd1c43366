! The last statement of an inner loop, which runs six times.
program loop_end
  implicit none
  integer :: cells(3, 2), row, column
  !$omp parallel do num_threads(1)
  do row = 1, 2
    do column = 1, 3
      ! lc-hits: 6 in all
      cells(column, row) = row  ! lc-mark: first
      ! lc-hits: 6 in all
      cells(column, row) = cells(column, row) + column  ! lc-mark: last
    end do
  end do
  if (sum(cells) /= 21) stop 1
end program
