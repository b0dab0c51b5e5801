// Each collective also waits by yielding. MPI's own waiting spins, which makes a test with more
// ranks than cores a thousand times slower.
#include "support/traffic.hpp"

#include <mpi.h>

#include <algorithm>
#include <thread>

namespace support {

namespace {

Traffic* watching = nullptr;

void record(const char* name, const void* buffer, std::int64_t count, MPI_Datatype type) {
  if (watching == nullptr) return;
  int size = 0;
  PMPI_Type_size(type, &size);
  ++watching->collectives;
  ++watching->calls[name];
  watching->bytes += count * size;
  watching->largest_message = std::max(watching->largest_message, count * size);
  watching->buffers.insert(buffer);
}

template <class Start, class... Arguments>
int run(Start start, Arguments... arguments) {
  MPI_Request request = MPI_REQUEST_NULL;
  int result = start(arguments..., &request);
  for (int done = 0; result == MPI_SUCCESS; std::this_thread::yield()) {
    result = PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done != 0) break;
  }
  return result;
}

int rank_in(MPI_Comm comm) {
  int rank = 0;
  PMPI_Comm_rank(comm, &rank);
  return rank;
}

int size_of(MPI_Comm comm) {
  int size = 0;
  PMPI_Comm_size(comm, &size);
  return size;
}

}  // namespace

int world_rank() { return rank_in(MPI_COMM_WORLD); }
int world_size() { return size_of(MPI_COMM_WORLD); }

Traffic::Traffic() { watching = this; }
Traffic::~Traffic() { watching = nullptr; }

}  // namespace support

using support::record;
using support::run;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

int MPI_Allreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  record("Allreduce", out, count, type);
  return run(PMPI_Iallreduce, in, out, count, type, op, comm);
}

int MPI_Reduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) {
  record("Reduce", in == MPI_IN_PLACE ? out : in, count, type);
  return run(PMPI_Ireduce, in, out, count, type, op, root, comm);
}

int MPI_Reduce_scatter_block(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm) {
  record(op == MPI_BOR ? "Reduce_scatter_block BOR" : "Reduce_scatter_block", in,
         std::int64_t{count} * support::size_of(comm), type);
  return run(PMPI_Ireduce_scatter_block, in, out, count, type, op, comm);
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  record("Bcast", data, support::rank_in(comm) == root ? count : 0, type);
  return run(PMPI_Ibcast, data, count, type, root, comm);
}

int MPI_Allgather(const void* in, int count, MPI_Datatype type, void* out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm) {
  record("Allgather", in, count, type);
  return run(PMPI_Iallgather, in, count, type, out, out_count, out_type, comm);
}

int MPI_Alltoall(const void* in, int count, MPI_Datatype type, void* out, int out_count,
                 MPI_Datatype out_type, MPI_Comm comm) {
  record("Alltoall", in, std::int64_t{count} * support::size_of(comm), type);
  return run(PMPI_Ialltoall, in, count, type, out, out_count, out_type, comm);
}

int MPI_Alltoallv(const void* in, const int* counts, const int* offsets, MPI_Datatype type,
                  void* out, const int* out_counts, const int* out_offsets, MPI_Datatype out_type,
                  MPI_Comm comm) {
  std::int64_t count = 0;
  for (int rank = 0; rank < support::size_of(comm); ++rank) count += counts[rank];
  record("Alltoallv", in, count, type);
  return run(PMPI_Ialltoallv, in, counts, offsets, type, out, out_counts, out_offsets, out_type,
             comm);
}

int MPI_Scan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  record("Scan", in, count, type);
  return run(PMPI_Iscan, in, out, count, type, op, comm);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* copy) {
  record("Comm_dup", nullptr, 0, MPI_BYTE);
  return run(PMPI_Comm_idup, comm, copy);
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
