/* Rank 2 has more to do, and the others wait for it. */
#include <mpi.h>

#include "work.h"

KEEP void load_input(void)
{
    usleep(100000);
    STAY_ON_STACK();
}

KEEP void load_more(void)
{
    usleep(900000);
    STAY_ON_STACK();
}

KEEP void solve(int rank)
{
    MPI_Request barrier;
    load_input();
    if (rank == 2)
        load_more();
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    for (int done = 0; !done; usleep(20000))
        MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Barrier(MPI_COMM_WORLD);
    solve(rank);
    MPI_Finalize();
}
