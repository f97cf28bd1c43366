C     Fixed form in capitals, with labels, a continued line, a common
C     block, and card numbers.
      PROGRAM CARDS                                                     CARD0010
      COMMON /SHARED/ NCALLS
      NCALLS = 0
      ISUM = 0
      DO 10 I = 1, 3
C     LC-HITS: 3
C     LC-VALUE: I == hit + 1
*     LC-VALUE: ISUM == hit * (hit + 1)
C     LC-STEP: step -> FIRST when hit == 1
C     LC-STEP: next -> ADDING
C     LC-MARK: BODY
         CALL ADD(I, ISUM)                                              CARD0020
   10 CONTINUE
      IF (ISUM .NE. 12 .OR.
     &    NCALLS .NE. 3) STOP 1
      END

      SUBROUTINE ADD(N, ISUM)
      COMMON /SHARED/ NCALLS
      NTWICE = 2 * N ! LC-MARK: FIRST
c     lc-stack: ADD, cards called at BODY
c     lc-value: NTwice == 2 * (hit + 1)
c     lc-value: NCALLS == hit
c     lc-type: NTWICE == INTEGER*4
      ISUM = ISUM + NTWICE ! LC-MARK: ADDING
      NCALLS = NCALLS + 1
      END
