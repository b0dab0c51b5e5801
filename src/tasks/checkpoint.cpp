#include "tasks/checkpoint.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "core/fail.hpp"
#include "core/hash.hpp"

namespace gridcheck::detail::tasks {
namespace {

constexpr std::string_view magic = "GRIDCKPT";
constexpr std::size_t header_bytes = 64;
constexpr auto sync_interval = std::chrono::seconds(5);

/// Little-endian, and padded with zeros.
std::uint64_t word_at(std::string_view bytes, std::size_t at) {
  std::array<unsigned char, 8> part{};
  bytes.copy(reinterpret_cast<char*>(part.data()), part.size(), at);
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < part.size(); ++i) word |= std::uint64_t{part[i]} << (8 * i);
  return word;
}

void append_word(Bytes& bytes, std::uint64_t word) {
  for (unsigned i = 0; i < 8; ++i) bytes += static_cast<char>(word >> (8 * i));
}

}  // namespace

struct Checkpoint::Header {
  std::uint64_t version;
  Identity identity;
  std::uint64_t task;
  std::uint64_t length;
  std::uint64_t checksum;
};

std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t digest = mix(0, bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += 8) digest = mix(digest, word_at(bytes, at));
  return digest;
}

Checkpoint::Checkpoint(std::string folder, Identity identity,
                       std::function<void(const std::string&)> warn)
    : folder_(std::move(folder)),
      path_(folder_ + "/gridcheck.checkpoint"),
      identity_(identity),
      warn_(std::move(warn)),
      synced_(std::chrono::steady_clock::now()) {
  if (!open_for_writing()) fail("{}: cannot write a checkpoint: {}", folder_, std::strerror(errno));
  in_.reset(std::fopen(path_.c_str(), "rb"));
  struct stat file {};
  if (!in_ || fstat(fileno(in_.get()), &file) != 0)
    fail("{}: cannot read: {}", path_, std::strerror(errno));
  size_ = file.st_size;
  scan();
}

bool Checkpoint::open_for_writing() {
  std::error_code shown_by_fopen;
  std::filesystem::create_directories(folder_, shown_by_fopen);
  out_.reset();
  out_.reset(std::fopen(path_.c_str(), "ab"));
  // Each record goes to the system at once, in one piece: there a kill cannot reach it.
  return out_ && std::setvbuf(out_.get(), nullptr, _IONBF, 0) == 0;
}

std::optional<Checkpoint::Header> Checkpoint::header_at(std::int64_t offset) {
  std::array<char, header_bytes> buffer{};
  if (fseeko(in_.get(), offset, SEEK_SET) != 0 ||
      std::fread(buffer.data(), buffer.size(), 1, in_.get()) != 1)
    return std::nullopt;
  const std::string_view bytes(buffer.data(), buffer.size());
  const auto word = [&](std::size_t i) { return word_at(bytes, 8 * i); };
  if (bytes.substr(0, 8) != magic || word(7) != checksum(bytes.substr(0, 56))) return std::nullopt;
  return Header{word(1), {word(2), word(3)}, word(4), word(5), word(6)};
}

/// Follows header_at().
std::optional<Bytes> Checkpoint::result_at(std::int64_t offset, const Header& header) {
  if (header.length > static_cast<std::uint64_t>(size_ - offset)) return std::nullopt;
  Bytes result(header.length, '\0');
  if (std::fread(result.data(), 1, result.size(), in_.get()) != result.size() ||
      checksum(result) != header.checksum)
    return std::nullopt;
  return result;
}

void Checkpoint::scan() {
  for (std::int64_t offset = 0; offset < size_;) {
    const std::optional<Header> header = header_at(offset);
    const char* const advice = "delete it, or name another folder";
    if (header && header->version != version) {
      fail("{}: the checkpoint has format version {}, and this gridcheck knows only {}", folder_,
           header->version, version);
    }
    if (header && header->identity.input != identity_.input)
      fail("{}: the checkpoint is of another input, or the input has changed: {}", folder_, advice);
    if (header && header->identity.options != identity_.options)
      fail("{}: the checkpoint is of another command, rules or options: {}", folder_, advice);
    if (header && result_at(offset, *header)) {
      found_[static_cast<Index>(header->task)] = offset;
      offset += static_cast<std::int64_t>(header_bytes + header->length);
      continue;
    }
    // A cut record claims bytes that are the next one's, so that may start anywhere.
    if (fseeko(in_.get(), ++offset, SEEK_SET) != 0) return;
    while (offset < size_ && std::getc(in_.get()) != magic[0]) ++offset;
  }
}

std::optional<Bytes> Checkpoint::take(Index task) {
  const std::int64_t offset = found_.extract(task).mapped();
  const std::optional<Header> header = header_at(offset);
  const bool is_ours = header && static_cast<Index>(header->task) == task &&
                       header->identity.input == identity_.input &&
                       header->identity.options == identity_.options;
  return is_ours ? result_at(offset, *header) : std::nullopt;
}

void Checkpoint::save(Index task, std::string_view result) {
  if (std::chrono::steady_clock::now() - synced_ > sync_interval) sync();
  Bytes record(magic);
  for (const std::uint64_t word :
       {version, identity_.input, identity_.options, static_cast<std::uint64_t>(task),
        static_cast<std::uint64_t>(result.size()), checksum(result)})
    append_word(record, word);
  append_word(record, checksum(record));
  record += result;
  if (out_ && std::fwrite(record.data(), record.size(), 1, out_.get()) != 1) complain();
#ifdef __linux__
  // Starts the disk without waiting for it, so that sync() has little left to wait for.
  if (out_ && (unflushed_ += record.size()) > std::size_t{1} << 20U) {
    sync_file_range(fileno(out_.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
    unflushed_ = 0;
  }
#endif
}

bool Checkpoint::sync() {
  struct stat named {};
  struct stat open {};
  const bool is_there = out_ && stat(path_.c_str(), &named) == 0 &&
                        fstat(fileno(out_.get()), &open) == 0 && named.st_ino == open.st_ino;
  if (is_there ? fsync(fileno(out_.get())) != 0 : !open_for_writing()) complain();
  synced_ = std::chrono::steady_clock::now();
  return is_there && out_ != nullptr;
}

/// The next sync() tries again.
void Checkpoint::complain() {
  if (!std::exchange(has_complained_, true))
    warn_(fmt::format("{}: cannot write: {}; the run goes on", path_, std::strerror(errno)));
  out_.reset();
}

}  // namespace gridcheck::detail::tasks
