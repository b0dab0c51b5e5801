#include "comm/messenger.hpp"

#include <algorithm>
#include <climits>
#include <new>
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

void Messenger::notify(int rank, int code) const {
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Isend(nullptr, 0, MPI_BYTE, rank, code, comm_.handle(), &request));
  MPI_Request_free(&request);
}

bool Messenger::is_idle() {
  for (auto* transfers : {&outgoing_, &incoming_})
    transfers->remove_if([](Transfer& transfer) { return transfer.is_done(); });
  return outgoing_.empty() && incoming_.empty();
}

bool Messenger::probe(MPI_Status& status) const {
  int found = 0;
  // A probe that finds nothing may yet have brought a message in.
  for (int tries = 0; tries < 2 && found == 0 && comm_.size() > 1; ++tries)
    check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm_.handle(), &found, &status));
  return found != 0;
}

std::optional<Messenger::Packet> Messenger::next_notice() {
  try {
    while (auto packet = receive()) {
      if (packet->code != 0) return packet;
    }
  } catch (const std::bad_alloc&) {
    // Its sender may be waiting, so the message is taken into no buffer, which MPI calls an error.
    MPI_Status status;
    MPI_Comm_set_errhandler(comm_.handle(), MPI_ERRORS_RETURN);
    if (probe(status) && status.MPI_TAG == 0)
      MPI_Recv(nullptr, 0, MPI_BYTE, status.MPI_SOURCE, 0, comm_.handle(), MPI_STATUS_IGNORE);
  }
  return std::nullopt;
}

std::optional<Messenger::Packet> Messenger::receive() {
  for (MPI_Status status; probe(status);) {
    const int rank = status.MPI_SOURCE;
    if (status.MPI_TAG != 0) {
      check_mpi(
          MPI_Recv(nullptr, 0, MPI_BYTE, rank, status.MPI_TAG, comm_.handle(), MPI_STATUS_IGNORE));
      return Packet{rank, {}, status.MPI_TAG};
    }
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Transfer& in = incoming_.emplace_back(Transfer{{rank, std::string(size, '\0')}});
    check_mpi(
        MPI_Irecv(in.packet.bytes.data(), size, MPI_BYTE, rank, 0, comm_.handle(), &in.request));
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
  outgoing_.remove_if([](Transfer& out) { return out.is_done(); });
  return std::nullopt;
}

}  // namespace gridcheck::detail
