#include "comm/comm.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "core/fail.hpp"
#include "core/out_of_memory.hpp"
#include "core/tuning.hpp"

namespace gridcheck::detail {

void check_mpi(int result) {
  if (result == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING] = {};
  int length = 0;
  MPI_Error_string(result, text, &length);
  fail("MPI failed: {}", static_cast<const char*>(text));
}

namespace {

bool mpi_has_ended() {
  int ended = 0;
  MPI_Finalized(&ended);
  return ended != 0;
}

}  // namespace

bool mpi_is_running() {
  int started = 0;
  MPI_Initialized(&started);
  return started != 0 && !mpi_has_ended();
}

bool may_be_of_session([[maybe_unused]] MPI_Comm comm) {
#ifdef MPI_SESSION_NULL  // Open MPI 5 has sessions, though its MPI_VERSION is 3.
  return comm != MPI_COMM_WORLD && comm != MPI_COMM_SELF && comm != MPI_COMM_NULL &&
         comm != MPI_Comm{} && !mpi_has_ended();
#else
  return false;
#endif
}

/// Of a caller's communicator, which holds it as an attribute.
struct Duplicate {
  // One that outlives a session's communicator is left to MPI, since the session may have ended.
  ~Duplicate() {
    if (comm != MPI_COMM_NULL && mpi_is_running()) MPI_Comm_free(&comm);
  }

  MPI_Comm comm = MPI_COMM_NULL;
  std::uint64_t users = 0;
};

namespace {

void require_mpi(MPI_Comm comm) {
  if (mpi_is_running() || may_be_of_session(comm)) return;
  if (mpi_has_ended()) fail("MPI has been finalized");
  fail("MPI is not initialized: call MPI_Init first, or use validate_local");
}

/// Calls `send(part, length)` for parts that each stay below the message limit.
template <class T, class Send>
void in_messages(T* data, Index count, const Send& send) {
  const Index most = greater(1, tuning().max_message_bytes / static_cast<Index>(sizeof(T)));
  for (Index done = 0; done < count; done += most) {
    check_mpi(send(data + done, static_cast<int>(lesser(most, count - done))));
  }
}

int free_duplicate(MPI_Comm /*comm*/, int /*key*/, void* value, void* /*state*/) {
  const auto* const held = static_cast<std::shared_ptr<Duplicate>*>(value);
  MPI_Comm& comm = (*held)->comm;
  if (held->use_count() == 1 && may_be_of_session(comm)) MPI_Comm_free(&comm);
  delete held;
  return MPI_SUCCESS;
}

/// One key per rank, since a simulator runs all ranks in one process, with one set of attributes.
int attribute_key() {
  static std::mutex mutex;
  static std::map<int, int> keys;
  int rank = 0;
  if (mpi_is_running()) check_mpi(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
  const std::lock_guard<std::mutex> lock(mutex);
  int& key = keys.try_emplace(rank, MPI_KEYVAL_INVALID).first->second;
  if (key == MPI_KEYVAL_INVALID)
    check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_duplicate, &key, nullptr));
  return key;
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI_User_function
void merge_lowest(void* in, void* in_out, int* lists, MPI_Datatype* type) {
  int bytes = 0;
  MPI_Type_size(*type, &bytes);
  const Index words = bytes / 8;
  for (Index list = 0; list < *lists; ++list) {
    const Index* const a = static_cast<const Index*>(in) + list * words + 1;
    Index* const b = static_cast<Index*>(in_out) + list * words + 1;
    const Index width = a[-1];
    const auto is_lower = [&](Index i, Index j) {
      return std::lexicographical_compare(a + i, a + i + width, b + j, b + j + width);
    };
    // Find how many of each survive, then merge those from the back, in place.
    Index i = 0;
    Index j = 0;
    while (i + j < words - 1) (is_lower(i, j) ? i : j) += width;
    while (i > 0) {
      Index* const last = b + i + j - width;
      const bool takes_b = j > 0 && is_lower(i - width, j - width);
      std::copy_n(takes_b ? b + (j -= width) : a + (i -= width), width, last);
    }
  }
}

}  // namespace

Comm::Comm(std::optional<MPI_Comm> comm) {
  if (!comm) return;
  require_mpi(*comm);
  if (*comm == MPI_COMM_NULL || *comm == MPI_Comm{})
    fail("the communicator is MPI_COMM_NULL, or was never set");
  int inter = 0;
  check_mpi(MPI_Comm_test_inter(*comm, &inter));
  if (inter != 0) fail("the communicator is an inter-communicator");
  comm_ = *comm;
  check_mpi(MPI_Comm_rank(comm_, &rank_));
  check_mpi(MPI_Comm_size(comm_, &size_));
}

void Comm::duplicate() {
  if (size_ > 1) check_mpi(MPI_Comm_dup(comm_, &comm_));
  owned_ = size_ > 1;
}

std::uint64_t Comm::share_duplicate() {
  if (size_ == 1) return 0;
  comm_ = private_handle();
  return private_->users++;
}

void Comm::prepare_messages() {
  if (size_ == 1 || private_) return;
  peers_.resize(size_);
  const int key = attribute_key();
  void* value = nullptr;
  int found = 0;
  check_mpi(MPI_Comm_get_attr(comm_, key, static_cast<void*>(&value), &found));
  if (found == 0) {
    value = new std::shared_ptr<Duplicate>(std::make_shared<Duplicate>());
    check_mpi(MPI_Comm_set_attr(comm_, key, value));
  }
  private_ = *static_cast<std::shared_ptr<Duplicate>*>(value);
}

MPI_Comm Comm::private_handle() const {
  if (owned_) return comm_;
  if (private_->comm == MPI_COMM_NULL) check_mpi(MPI_Comm_dup(comm_, &private_->comm));
  return private_->comm;
}

void Comm::run_unless_failed(FunctionRef<void()> work) const {
  try {
    if (!has_failed_) work();
  } catch (const std::exception& error) {
    std::snprintf(cause_.data(), cause_.size(), "%s", cause_of(error));
    has_failed_ = true;
  }
}

Comm::~Comm() {
  if (owned_ && !mpi_has_ended()) MPI_Comm_free(&comm_);
}

bool Comm::agree(FunctionRef<void()> work, std::initializer_list<Same> same,
                 const bool& flag) const {
  if (size_ > 1) require_mpi(comm_);
  run_unless_failed(work);
  const bool done = !std::exchange(has_failed_, false);

  // A rank without a cause has only followed another's failure, so it comes last.
  const int turn = done ? 2 * size_ : rank_ + (cause_[0] == '\0' ? size_ : 0);

  // One maximum answers it all: a digest is the same everywhere if its complement's is its own.
  // The length is fixed, so that ranks in different calls still meet.
  std::array<Index, 11> votes{-turn, turn >= size_ ? 1 : 0, flag ? 1 : 0};
  std::size_t next = 3;
  for (const Same& thing : same) {
    votes.at(next++) = static_cast<Index>(thing.digest);
    votes.at(next++) = static_cast<Index>(~thing.digest);
  }
  max(votes.data(), votes.size());

  if (-votes[0] / size_ < 2) {
    const auto failed = static_cast<int>(-votes[0] % size_);
    broadcast(cause_.data(), cause_.size(), failed);
    if (votes[1] == 0) throw Error(cause_.data());
    fail("rank {}: {}", failed, cause_.data());
  }
  next = 3;
  for (const Same& thing : same) {
    if (votes[next] != ~votes[next + 1]) throw Error(thing.otherwise);
    next += 2;
  }
  return votes[2] != 0;
}

template <class T>
void Comm::all_reduce(T* data, Index count, MPI_Op op) const {
  if (size_ == 1) return;
  MPI_Datatype type = std::is_signed_v<T> ? MPI_INT64_T : MPI_UINT64_T;
  in_messages(data, count, [&](T* part, int length) {
    return MPI_Allreduce(MPI_IN_PLACE, part, length, type, op, comm_);
  });
}

void Comm::sum(Index* data, Index count) const { all_reduce(data, count, MPI_SUM); }

void Comm::sum(std::uint64_t* data, Index count) const { all_reduce(data, count, MPI_SUM); }

void Comm::max(Index* data, Index count) const { all_reduce(data, count, MPI_MAX); }

void Comm::sum_on_root(Index* data, Index count) const {
  if (size_ == 1) return;
  in_messages(data, count, [&](Index* part, int length) {
    return rank_ == 0 ? MPI_Reduce(MPI_IN_PLACE, part, length, MPI_INT64_T, MPI_SUM, 0, comm_)
                      : MPI_Reduce(part, nullptr, length, MPI_INT64_T, MPI_SUM, 0, comm_);
  });
}

void Comm::broadcast(void* data, Index bytes, int root) const {
  if (size_ == 1) return;
  in_messages(static_cast<char*>(data), bytes, [&](char* part, int length) {
    return MPI_Bcast(part, length, MPI_BYTE, root, comm_);
  });
}

void Comm::merge_bits(std::uint64_t* data, Index count) const { all_reduce(data, count, MPI_BOR); }

int Comm::count_senders(FunctionRef<void(int*)> name_peers) const {
  std::fill(peers_.begin(), peers_.end(), 0);
  name_peers(peers_.data());
  int senders = 0;
  check_mpi(MPI_Reduce_scatter_block(peers_.data(), &senders, 1, MPI_INT, MPI_SUM, comm_));
  return senders;
}

void Comm::gather_bytes(const void* mine, void* all, int bytes) const {
  if (size_ == 1) {
    std::memcpy(all, mine, bytes);
  } else {
    check_mpi(MPI_Allgather(mine, bytes, MPI_BYTE, all, bytes, MPI_BYTE, comm_));
  }
}

void Comm::gather_rows(const void* mine, void* all, int bytes, const int* counts,
                       const int* firsts) const {
  if (size_ == 1)
    return static_cast<void>(std::copy_n(static_cast<const char*>(mine), Index{bytes} * counts[0],
                                         static_cast<char*>(all)));
  MPI_Datatype row = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_contiguous(bytes, MPI_BYTE, &row));
  check_mpi(MPI_Type_commit(&row));
  const int result = MPI_Allgatherv(mine, counts[rank_], row, all, counts, firsts, row, comm_);
  MPI_Type_free(&row);
  check_mpi(result);
}

void Comm::keep_lowest(Index* list, Index count) const {
  if (size_ == 1) return;
  // The whole list is one element, or MPI would be free to reduce it in pieces.
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Op op = MPI_OP_NULL;
  check_mpi(MPI_Type_contiguous(static_cast<int>(1 + count * list[0]), MPI_INT64_T, &type));
  check_mpi(MPI_Type_commit(&type));
  check_mpi(MPI_Op_create(merge_lowest, 1, &op));
  const int result = MPI_Allreduce(MPI_IN_PLACE, list, 1, type, op, comm_);
  MPI_Op_free(&op);
  MPI_Type_free(&type);
  check_mpi(result);
}

}  // namespace gridcheck::detail
