#include "program/io/decoding.hpp"

#ifdef GRIDCHECK_HAS_LIBARCHIVE
#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <exception>

namespace gridcheck::io {
namespace {

/// Goes through a zip archive from its start. Several may share an input.
class Zip {
 public:
  explicit Zip(Input& input) : input_(input) {
    archive_read_support_format_zip_streamable(archive_.get());
    check(archive_read_open2(archive_.get(), this, nullptr, fetch, skip, nullptr));
  }

  /// The name of the next array, or nothing at the end.
  std::optional<std::string> next() {
    archive_entry* entry = nullptr;
    // libarchive converts names to the locale's encoding.
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    auto* const before = uselocale(utf8);
    const int result = archive_read_next_header(archive_.get(), &entry);
    const char* const path = result == ARCHIVE_OK ? archive_entry_pathname(entry) : nullptr;
    uselocale(before);
    if (check(result) == ARCHIVE_EOF) return std::nullopt;
    const std::string name = path != nullptr ? path : "";
    const std::size_t stem = std::max<std::size_t>(name.size(), 4) - 4;
    if (name.substr(stem) != ".npy")
      throw InputError(input_.name(),
                       "this zip archive has more than .npy arrays: unpack it first");
    return name.substr(0, stem);
  }

  std::size_t read(char* bytes, std::size_t count) {
    const la_ssize_t got = check(archive_read_data(archive_.get(), bytes, count));
    limit_unpacking(input_.name(), input_.stored_bytes(), unpacked_ += got);
    return got;
  }

 private:
  static la_ssize_t fetch(archive* /*archive*/, void* context, const void** bytes) {
    Zip& zip = *static_cast<Zip*>(context);
    try {
      zip.block_ = zip.input_.at(zip.offset_, 1 << 16);
    } catch (...) {
      zip.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
    zip.offset_ += static_cast<std::int64_t>(zip.block_.size());
    *bytes = zip.block_.data();
    return static_cast<la_ssize_t>(zip.block_.size());
  }

  static la_int64_t skip(archive* /*archive*/, void* context, la_int64_t count) {
    Zip& zip = *static_cast<Zip*>(context);
    count = std::clamp<la_int64_t>(zip.input_.size().value_or(0) - zip.offset_, 0, count);
    zip.offset_ += count;
    return count;
  }

  la_ssize_t check(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result >= 0) return result;
    const char* const cause = archive_error_string(archive_.get());
    throw InputError(input_.name(), std::string("the archive is damaged: ") +
                                        (cause != nullptr ? cause : "it is cut short"));
  }

  Input& input_;
  std::int64_t offset_ = 0;
  std::int64_t unpacked_ = 0;
  std::string block_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace

std::vector<std::string> npz_names(Input& archive) {
  std::vector<std::string> names;
  Zip zip(archive);
  while (const auto name = zip.next()) {
    if (std::count(names.begin(), names.end(), *name) > 0)
      throw InputError(archive.name(), "two of its arrays have one name");
    names.push_back(*name);
  }
  return names;
}

std::unique_ptr<Input> open_npz_array(Input& archive, const std::string& name) {
  const auto zip = std::make_shared<Zip>(archive);
  for (auto found = zip->next(); found != name; found = zip->next()) {
    if (!found) throw InputError(archive.name(), "it has no array " + name);
  }
  return std::make_unique<Input>(
      archive.name(), [zip](char* bytes, std::size_t count) { return zip->read(bytes, count); });
}

}  // namespace gridcheck::io
#else
namespace gridcheck::io {

std::vector<std::string> npz_names(Input& archive) {
  throw InputError(archive.name(),
                   "gridcheck was built without libarchive: unpack this file first");
}

std::unique_ptr<Input> open_npz_array(Input& archive, const std::string& /*name*/) {
  npz_names(archive);
  return nullptr;
}

}  // namespace gridcheck::io
#endif
