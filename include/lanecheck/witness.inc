! The witness in Fortran, in either form.  Include this among the
! declarations of a program, a procedure or a module, and write
!
!     call lc_witness(LC_HERE, total, cell%weight, row)
!     total = total + cell%weight
!
! The kit runs the preprocessor, and builds fortran-witness.cpp too.
#ifndef LC_HERE
#define LC_HERE __FILE__,__LINE__
#endif
      interface
        subroutine lc_witness(file, line, a, b, c, d, e, f, g, h)       &
     &      bind(c, name='lc_fortran_witness')
          type(*), dimension(..), intent(in) :: file, line, a
          type(*), dimension(..), intent(in), optional :: b, c, d
          type(*), dimension(..), intent(in), optional :: e, f, g, h
!$omp declare target
        end subroutine
      end interface
