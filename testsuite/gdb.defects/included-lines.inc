! The statement of included-lines.f90.
  total = total + 1  ! lc-hits: 1
