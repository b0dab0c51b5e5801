#pragma once

#include <mpi.h>

#include <list>
#include <optional>
#include <string>

#include "comm/comm.hpp"

namespace gridcheck::detail {

/// Messages between two ranks, in the order in which they were sent. No method waits, so a rank
/// that has stopped holds up no other. A method that throws for lack of memory has lost nothing.
class Messenger {
 public:
  struct Packet {
    int rank = 0;
    std::string bytes;
  };

  /// `comm` must be a duplicate, and outlive this.
  explicit Messenger(const Comm& comm) : comm_(comm) {}

  void send(int rank, std::string bytes);
  std::optional<Packet> receive();

  /// Whether all that was sent has left. Only then may this be destroyed.
  bool has_sent_all();

 private:
  struct Transfer {
    Packet packet;
    MPI_Request request = MPI_REQUEST_NULL;

    bool is_done();
  };

  const Comm& comm_;
  std::list<Transfer> outgoing_;
  std::list<Transfer> incoming_;
};

}  // namespace gridcheck::detail
