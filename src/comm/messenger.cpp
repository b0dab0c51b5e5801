#include "comm/messenger.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/fail.hpp"

namespace gridcheck::detail {

bool Messenger::Transfer::is_done() {
  int done = 0;
  check_mpi(MPI_Test(&request, &done, MPI_STATUS_IGNORE));
  return done != 0;
}

void Messenger::send(int rank, std::string bytes) {
  if (bytes.size() > INT_MAX) fail("a task or its result is above the limit of 2 GiB");
  Transfer& out = outgoing_.emplace_back(Transfer{{rank, std::move(bytes)}});
  check_mpi(MPI_Isend(out.packet.bytes.data(), static_cast<int>(out.packet.bytes.size()), MPI_BYTE,
                      rank, 0, comm_.handle(), &out.request));
}

bool Messenger::has_sent_all() {
  outgoing_.remove_if([](Transfer& out) { return out.is_done(); });
  return outgoing_.empty();
}

std::optional<Messenger::Packet> Messenger::receive() {
  if (comm_.size() == 1) return std::nullopt;
  // A probe that finds nothing may yet have brought a message in.
  for (int misses = 0; misses < 2;) {
    int found = 0;
    MPI_Status status;
    check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, 0, comm_.handle(), &found, &status));
    misses += found == 0 ? 1 : 0;
    if (found == 0) continue;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Transfer& in = incoming_.emplace_back(Transfer{{status.MPI_SOURCE, std::string(size, '\0')}});
    check_mpi(MPI_Irecv(in.packet.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0,
                        comm_.handle(), &in.request));
  }
  for (auto in = incoming_.begin(); in != incoming_.end(); ++in) {
    const auto same_sender = [&](const Transfer& other) {
      return other.packet.rank == in->packet.rank;
    };
    if (std::any_of(incoming_.begin(), in, same_sender) || !in->is_done()) continue;
    Packet packet = std::move(in->packet);
    incoming_.erase(in);
    return packet;
  }
  has_sent_all();
  return std::nullopt;
}

}  // namespace gridcheck::detail
