! map(to), map(tofrom) and map(from), first over allocated memory and then over pinned memory.
module mapping
  use iso_c_binding
  implicit none
  integer, parameter :: cells = 3
  interface
#if defined(PINNED_BY_CUDA)
    integer(c_int) function allocate_pinned(memory, bytes) bind(c, name='cudaMallocHost')
      import
      type(c_ptr), intent(out) :: memory
      integer(c_size_t), value :: bytes
    end function
#endif
    integer(c_int) function pin(memory, bytes) bind(c, name='mlock')
      import
      type(c_ptr), value :: memory
      integer(c_size_t), value :: bytes
    end function
  end interface
contains
  integer function combine(i, sent, updated, fetched)
    !$omp declare target
    integer, value :: i
    integer, intent(inout) :: sent(cells), updated(cells), fetched(cells)
    fetched(i) = sent(i) + updated(i)
    updated(i) = updated(i) + 500
    sent(i) = -sent(i)
    combine = i + 1  ! lc-mark: combined
  end function

  subroutine offload(sent, updated, fetched, base)
    integer, intent(inout) :: sent(cells), updated(cells), fetched(cells)
    integer, value :: base
    integer :: i, start(cells)
    start = [(base + i, i = 0, cells - 1)]
    sent = start
    updated = 2 * start
    fetched = -1
    !$omp target map(to: sent) map(tofrom: updated) map(from: fetched)
    i = 1
    do while (i <= cells)
      i = combine(i, sent, updated, fetched)  ! lc-mark: in_region
    end do
    !$omp end target
    updated = updated - 500  ! lc-mark: returned
    if (any(updated /= 2 * start .or. fetched /= 3 * start)) error stop 'wrong result'
  end subroutine
end module

program map
  use mapping
  implicit none
  integer, pointer, contiguous :: pageable(:, :), pinned(:, :)
  integer(c_size_t), parameter :: bytes = 4 * 3 * cells
#if defined(PINNED_BY_CUDA)
  type(c_ptr) :: memory
  if (allocate_pinned(memory, bytes) /= 0) error stop 'no pinned memory'
  call c_f_pointer(memory, pinned, [cells, 3])
#else
  allocate (pinned(cells, 3))
  if (pin(c_loc(pinned), bytes) /= 0) error stop 'no pinned memory'
#endif
  allocate (pageable(cells, 3))
  call offload(pageable(:, 1), pageable(:, 2), pageable(:, 3), 10)
  call offload(pinned(:, 1), pinned(:, 2), pinned(:, 3), 20)
end program
