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
    int code = 0;  ///< Of a notice, which has no bytes.
  };

  /// `comm` must be a duplicate, and outlive this.
  explicit Messenger(const Comm& comm) : comm_(comm) {}

  void send(int rank, std::string bytes);
  std::optional<Packet> receive();

  /// Sends a code from 1 to 32,767. Neither this nor the next method needs memory.
  void notify(int rank, int code) const;

  /// Returns the next notice, and drops the messages before it.
  std::optional<Packet> next_notice();

  /// Whether nothing is under way. Only then may this be destroyed.
  bool is_idle();

 private:
  struct Transfer {
    Packet packet;
    MPI_Request request = MPI_REQUEST_NULL;

    bool is_done();
  };

  bool probe(MPI_Status& status) const;

  const Comm& comm_;
  std::list<Transfer> outgoing_;
  std::list<Transfer> incoming_;
};

}  // namespace gridcheck::detail
