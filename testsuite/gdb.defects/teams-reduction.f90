! Takes the maximum of 1 to 6 in two teams, again and again, until it comes out wrong.
program teams_reduction
  implicit none
  integer :: round, i, largest

  do round = 1, 2000000
    largest = 0
    !$omp target teams distribute parallel do num_teams(2) thread_limit(3) reduction(max: largest) map(tofrom: largest)
    do i = 1, 6
      largest = max(largest, i)
    end do
    if (largest /= 6) then
      print '(a, i0, a, i0)', 'wrong maximum ', largest, ' in round ', round
      stop
    end if
  end do
end program teams_reduction
