! A module procedure that computes, called with different sizes.
module physics
contains
  subroutine relax(steps, total)
    integer, intent(in) :: steps
    real(8), intent(inout) :: total
    integer :: i
    do i = 1, steps
      total = total + sin(total + i)
    end do
  end subroutine
end module

program solver
  use physics
  real(8) :: total = 0
  integer :: turn
  do turn = 1, 4
    call relax(turn * 500000, total)
  end do
  print *, total
end program
