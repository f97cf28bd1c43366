! Each sort of scalar, derived types, and the variables of a module.
module shapes
  implicit none
  type point
    integer :: row
    real :: weights(2)
    character(len=4) :: tag
    logical :: is_set
  end type
  type, extends(point) :: charged
    complex(8) :: charge
  end type
  integer :: made = 0
contains
  function new_point(row, tag) result(fresh)
    integer, intent(in) :: row
    character(len=3), intent(in) :: tag
    type(point) :: fresh
    made = made + 1
    fresh = point(row, [0.1 * row, 2.5], tag, row > 1)
    ! lc-hits: 2
    ! lc-stack: new_point, values called at first_call when hit == 0
    ! lc-value: row == hit + 1
    ! lc-value: fresh%tag == {"ab", "c'd"}[hit]
    ! lc-value: made == hit + 1
    ! lc-value: fresh%weights(1) == 0.1f * (hit + 1)
    fresh%row = 10 * row  ! lc-mark: filled
  end function
end module

program values
  use shapes
  implicit none
  logical :: yes, no
  logical(1) :: small
  integer(1) :: byte
  integer(8) :: wide
  real :: narrow
  real(8) :: precise
  complex :: z
  character :: letter
  character(len=12) :: words
  type(point) :: points(2)
  type(charged) :: ion
  integer, target :: counts(3)
  integer, pointer :: second

  yes = .true.
  no = .not. yes
  small = yes
  byte = -65
  wide = 12345678901_8
  narrow = 0.1
  precise = 0.1d0
  z = (1.5, -0.1)
  letter = 'x'
  words = 'a, "b" (c) !'
  counts = [1, 2, 3]
  second => counts(2)
  points(1) = new_point(1, 'ab ')  ! lc-mark: first_call
  points(2) = new_point(2, "c'd")
  ion = charged(points(2), (0.1d0, 2d0))

  ! lc-value: yes == true
  ! lc-value: no == false
  ! lc-value: small == true
  ! lc-value: (yes .and. byte < 0) == true
  ! lc-value: byte == -65
  ! lc-value: wide == 12345678901
  ! lc-value: narrow == 0.1
  ! lc-value: precise == 0.1
  ! lc-value: z == {1.5, -0.1}
  ! lc-value: letter == 'x'
  ! lc-value: words == "a, \"b\" (c) !"
  ! lc-value: words(1:2) == "a,"
  ! lc-value: points == {{10, {0.1, 2.5}, "ab", false}, {20, {0.2, 2.5}, "c'd", true}}
  ! lc-value: ion%point%row == 20
  ! lc-value: ion == {.point = {20, {0.2, 2.5}, "c'd", true}, .charge = {0.1, 2}}
  ! lc-value: *second == 2
  ! lc-value: made == 2
  ! lc-value: shapes::made == 2
  ! lc-type: narrow == real
  ! lc-type: precise == double precision
  ! lc-type: wide == integer(8)
  ! lc-type: ion%charge == complex(kind=8)
  ! lc-type: words == character(len=12)
  ! lc-type: points == type(point), dimension(2)
  ! lc-type: second == integer, pointer
  if (no .or. .not. small .or. byte + wide /= 12345678836_8) stop 1  ! lc-mark: set
  if (abs(narrow - precise) > 1e-6 .or. real(z) /= 1.5 .or. letter // words(1:1) /= 'xa') stop 2
  if (ion%row + second /= 22) stop 3
end program
