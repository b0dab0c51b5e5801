// Finds datasets by their names. H5Ovisit would miss all names of an object but its first.
#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "core/fail.hpp"
#include "program/io/hdf5/crash_guard.hpp"
#include "program/io/hdf5/datasets.hpp"
#include "program/io/hdf5/library/handle.hpp"

namespace gridcheck::io::hdf5 {
namespace {

/// The file and the address of an object.
using Identity = std::pair<std::string, std::string>;

struct Object {
  H5O_type_t type;
  Identity identity;
};

/// Opens no dataset, so one that this HDF5 cannot read is in nobody's way. `name` must not lead to
/// another file.
Object look_at(hid_t group, const char* name) {
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info{};
  checked(H5Oget_info_by_name3(group, name, &info, H5O_INFO_BASIC, H5P_DEFAULT));
  const auto& address = info.token;
#else
  H5O_info_t info{};
  checked(H5Oget_info_by_name2(group, name, &info, H5O_INFO_BASIC, H5P_DEFAULT));
  const auto& address = info.addr;
#endif
  return {info.type,
          {std::filesystem::weakly_canonical(file_of(group)),
           {reinterpret_cast<const char*>(&address), sizeof address}}};
}

std::vector<std::string> links_of(hid_t group) {
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* to) -> herr_t {
    try {
      static_cast<std::vector<std::string>*>(to)->emplace_back(name);
      return 0;
    } catch (const std::bad_alloc&) {
      return -1;
    }
  };
  checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names));
  std::sort(names.begin(), names.end());
  return names;
}

class Search {
 public:
  explicit Search(std::string pattern) : pattern_(std::move(pattern)) {}

  /// `prefix` is the group's path, with a final slash unless it is empty.
  void visit(hid_t group, const std::string& prefix) {
    const Identity identity = look_at(group, ".").identity;
    if (std::count(ancestors_.begin(), ancestors_.end(), identity) > 0) return;
    // A few links can make more paths than could ever be listed.
    if (!seen_.insert(identity).second && ++revisits_ > 10'000)
      detail::fail("its links make too many paths: give --dataset a longer start");
    if (ancestors_.size() > 200) detail::fail("its groups are nested too deeply");
    ancestors_.push_back(identity);
    for (const std::string& link : links_of(group)) follow(group, link, prefix + link);
    ancestors_.pop_back();
  }

  std::vector<std::string> found;

 private:
  void follow(hid_t group, const std::string& link, const std::string& path) {
    const bool is_match = matches(pattern_, path);
    if (!is_match && !may_lead_to_match(path)) return;
    H5L_info_t info{};
    checked(H5Lget_info(group, link.c_str(), &info, H5P_DEFAULT));
    const bool is_hard = info.type == H5L_TYPE_HARD;
    if (!is_hard && H5Oexists_by_name(group, link.c_str(), H5P_DEFAULT) <= 0) {
      if (is_match || is_named_group(path)) detail::fail("{}: this link leads nowhere", path);
      return;
    }
    const auto open = [&] { return Handle(H5Oopen(group, link.c_str(), H5P_DEFAULT)); };
    const Object object = is_hard ? look_at(group, link.c_str()) : look_at(open(), ".");
    if (object.type == H5O_TYPE_GROUP && may_lead_to_match(path)) visit(open(), path + '/');
    if (object.type == H5O_TYPE_DATASET && is_match && seen_.insert(object.identity).second)
      found.push_back(path);
  }

  bool may_lead_to_match(const std::string& path) const {
    const std::size_t star = pattern_.find('*');
    const std::string prefix = path + '/';
    return starts_with(pattern_, prefix) ||
           (star != pattern_.npos && starts_with(prefix, pattern_.substr(0, star)));
  }

  /// Whether the path fits the pattern up to one of its slashes.
  bool is_named_group(const std::string& path) const {
    const auto depth = std::count(path.begin(), path.end(), '/');
    std::size_t slash = pattern_.find('/');
    for (int i = 0; i < depth && slash != pattern_.npos; ++i) slash = pattern_.find('/', slash + 1);
    return slash != pattern_.npos && matches(pattern_.substr(0, slash), path);
  }

  std::string pattern_;
  std::vector<Identity> ancestors_;
  std::set<Identity> seen_;
  int revisits_ = 0;
};

}  // namespace

std::vector<std::string> find_datasets(const std::string& path, const std::string& pattern) {
  Search search(pattern.substr(starts_with(pattern, "/") ? 1 : 0));
  const CrashGuard guard(path);
  const Handle file = open_file(path);
  search.visit(Handle(H5Gopen2(file, "/", H5P_DEFAULT)), "");
  return search.found;
}

}  // namespace gridcheck::io::hdf5
