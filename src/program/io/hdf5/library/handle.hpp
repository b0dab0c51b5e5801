// HDF5's identifiers and failures, in C++.
#pragma once

#include <hdf5.h>

#include <string>
#include <vector>

namespace gridcheck::io::hdf5 {

/// Throws Error with the cause of HDF5's latest failure.
[[noreturn]] void fail_with_cause();

template <class Result>
Result checked(Result result) {
  if (result < 0) fail_with_cause();
  return result;
}

/// Owns an identifier of any kind. Throws Error for that of a failed call.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id_); }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

/// Must be the first call: it keeps HDF5 from printing.
Handle open_file(const std::string& path);

std::vector<hsize_t> shape_of(hid_t dataset);

/// The text from a function that works as snprintf does.
template <class Get>
std::string text_from(const Get& get) {
  std::string text(static_cast<std::size_t>(checked(get(nullptr, 0))), '\0');
  checked(get(text.data(), text.size() + 1));
  return text;
}

/// The path of the file that holds an object. After an external link it is not the one opened.
inline std::string file_of(hid_t object) {
  return text_from([&](char* to, std::size_t size) { return H5Fget_name(object, to, size); });
}

}  // namespace gridcheck::io::hdf5
