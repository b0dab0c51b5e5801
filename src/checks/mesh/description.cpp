#include "checks/mesh/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "checks/mesh/site.hpp"

namespace gridcheck::detail::mesh {

namespace {

/// The words for one violation.
class Sentence {
 public:
  Sentence(const Question& asked, const Listed& listed, const Wording& wording)
      : asked_(asked),
        listed_(listed),
        wording_(wording),
        members_(listed.violation.places.size()) {
    if (!members_.empty())
      std::memcpy(static_cast<void*>(members_.data()), listed.details.places.data(),
                  members_.size() * sizeof(Member));
  }

  std::string text() const {
    const Violation& found = listed_.violation;
    const std::string nodes = key();
    const std::string face = (asked_.dimension == 3 ? "face " : "edge ") + nodes + position();
    const std::string element = members_.empty() ? "an element" : name(members_[0].site);
    switch (found.kind) {
      case Kind::mismatch:
        // A program that reads files makes copies of its own, whose number says nothing.
        return fmt::format("the {}copies of node {} are in different places{}",
                           wording_.names_places ? fmt::format("{} ", found.count) : "", nodes,
                           copies());
      case Kind::unknown_node:
        return fmt::format("{} has the index {}, which is outside the nodes", element, nodes);
      case Kind::degenerate:
        return fmt::format("{}{} with the sorted corners {} {}", element, position(), nodes,
                           defect());
      case Kind::duplicate:
        return fmt::format("{} elements{} have the same corners {}{}", found.count, position(),
                           nodes, all(": "));
      case Kind::non_manifold:
        return fmt::format("{} is in {} elements{}", face, found.count, all(": "));
      case Kind::misoriented:
        return fmt::format("{} does not go opposite ways in its two elements, so one is flipped{}",
                           face, all(": "));
      case Kind::disconnected:
        return fmt::format("a part of {} with node {}{} shares no {} with the rest{}",
                           amount(found.count, "element"), nodes, position(),
                           asked_.dimension == 3 ? "face" : "edge", all(": "));
      case Kind::unused_node:
        return fmt::format("node {}{} is in no element{}", nodes, position(), rows());
      case Kind::inverted:
        return fmt::format("{}{} with the sorted corners {} is inverted or flat", element,
                           position(), nodes);
      case Kind::coincident:
        return fmt::format("node {}{} lies on {}, but is not merged with it{}", nodes, position(),
                           members_.empty() ? "another" : "node " + other_node(), rows());
      case Kind::nonconforming: {
        const auto& words = listed_.details.numbers;
        if (!members_.empty() && members_[0].site.place == words[1])
          return fmt::format("{} of {} lies on another of its own, so that is nearly flat", face,
                             element);
        return fmt::format("{} of {} lies on {}, which does not have it", face, element,
                           name({words[0], words[1], words[2]}));
      }
      case Kind::missing_boundary:
        return fmt::format("{} of {} is free, but not in the boundary", face, element);
      default:
        return fmt::format("{}{} with the sorted corners {} is no {} of any element", element,
                           position(), nodes, asked_.dimension == 3 ? "face" : "edge");
    }
  }

 private:
  bool is_unsigned() const { return listed_.details.huge_words != 0; }
  std::string other_node() const {
    return decimal(members_[0].other ^ (is_unsigned() ? unsigned_order : 0), is_unsigned());
  }

  std::string key() const {
    constexpr std::size_t most = 12;
    std::vector<std::string> ids;
    for (const std::int64_t id : *listed_.key) {
      if (ids.size() <= most) ids.push_back(ids.size() < most ? decimal(id, is_unsigned()) : "...");
    }
    return ids.size() == 1 ? ids[0] : fmt::format("({})", fmt::join(ids, ", "));
  }

  std::string defect() const {
    if (members_.empty()) return "is degenerate";
    if (members_[0].site.is(Site::is_polyhedron))
      return "has an edge that is not in exactly two of its faces, or a node twice in a face";
    return members_[0].site.is(Site::hides_repeat) ? "has a node twice"
                                                   : "has node " + other_node() + " twice";
  }

  /// To five places after the point, or exact where a difference is to show.
  std::string point(const Vector& at) const {
    std::vector<std::string> numbers(asked_.components);
    for (int axis = 0; axis < asked_.components; ++axis) {
      const double x = at[axis] + 0.0;
      const int digits = 6 + static_cast<int>(std::log10(std::clamp(std::abs(x), 1.0, 1e10)));
      numbers[axis] = listed_.violation.kind == Kind::mismatch ? fmt::format("{}", x)
                                                               : fmt::format("{:.{}g}", x, digits);
    }
    return fmt::format("({})", fmt::join(numbers, ", "));
  }

  std::string position() const {
    return members_.empty() || asked_.components == 0 ? "" : " at " + point(members_[0].at);
  }

  std::string name(const Site& site) const {
    const std::string noun =
        noun_of(site.shape(), site.is(Site::is_polyhedron), site.is(Site::is_boundary));
    const std::string block =
        site.block() < 0 ? "" : fmt::format(" block {}", site.block() + wording_.origin);
    const std::string place =
        fmt::format("rank {}{} slot {}", site.rank(), block, site.index() + wording_.origin);
    if (!site.is(Site::has_id)) return fmt::format("the {} in {}", noun, place);
    const std::string id = decimal(site.id, site.is(Site::has_unsigned_id));
    return wording_.names_places ? fmt::format("{} {} ({})", noun, id, place) : noun + ' ' + id;
  }

  template <class Name>
  std::string each(const char* lead, const Name& name_of) const {
    constexpr std::size_t most = 4;
    std::vector<std::string> names;
    for (const Member& member : members_) {
      if (names.size() < most) names.push_back(name_of(member));
    }
    return names.empty() ? "" : lead + enumerated(names, listed_.violation.count);
  }

  std::string all(const char* lead) const {
    return each(lead, [&](const Member& member) { return name(member.site); });
  }
  std::string rows() const {
    return places(": ", listed_.violation, "row", listed_.violation.count, wording_);
  }

  std::string copies() const {
    if (!wording_.names_places) {
      std::set<std::string> points;
      for (const Member& member : members_) points.insert(point(member.at));
      return points.empty() ? "" : ": " + enumerated({points.begin(), points.end()});
    }
    return each(": ", [&](const Member& member) {
      return fmt::format("{} in rank {} row {}", point(member.at), member.site.rank(),
                         member.site.slot() + wording_.origin);
    });
  }

  const Question& asked_;
  const Listed& listed_;
  const Wording& wording_;
  std::vector<Member> members_;
};

}  // namespace

StatisticNames MeshDescription::statistics() const {
  StatisticNames names{"elements", "nodes", "faces", "free_faces", "parts", "surfaces"};
  int next = Totals::statistics;
  for (int k = first_kind; k < kind_count; ++k) {
    if ((asked_.allowed & bit_of(static_cast<Kind>(k))) != 0)
      names[next++] = to_string(static_cast<Kind>(k));
  }
  return names;
}

std::string MeshDescription::gaps() const {
  std::vector<std::string> gaps;
  if (asked_.components == 0) gaps.emplace_back("shapes and seams without coordinates");
  if (asked_.components == 3 && asked_.dimension == 2 && asked_.normal_axis < 0)
    gaps.emplace_back("inversion of a surface with three coordinates");
  if (asked_.components > 0 && asked_.has_polyhedra) gaps.emplace_back("inversion of polyhedra");
  if (asked_.components > 0 && asked_.has_higher_order)
    gaps.emplace_back("shapes and seams between the corners");
  if (!asked_.has_boundary) gaps.emplace_back("holes without a boundary");
  return gaps.empty() ? "" : fmt::format("; not checked: {}", fmt::join(gaps, ", "));
}

std::string MeshDescription::question(const Counts& counts) const {
  const auto& numbers = counts.statistics;
  std::string text = fmt::format(
      "{} and {}, with {}, {} and {}", amount(numbers[Totals::elements], "element"),
      amount(numbers[Totals::nodes], "node"), amount(numbers[Totals::parts], "part"),
      amount(numbers[Totals::free_faces], asked_.dimension == 2 ? "free edge" : "free face"),
      amount(numbers[Totals::surfaces], asked_.dimension == 2 ? "border" : "surface"));
  const StatisticNames names = statistics();
  for (std::size_t i = Totals::statistics; i < names.size() && names[i] != nullptr; ++i)
    text += fmt::format("{} {} {}", i == Totals::statistics ? "; allowed:" : ",",
                        fmt::group_digits(numbers[i]), names[i]);
  if (asked_.is_turned)
    text +=
        asked_.dimension == 2 ? "; taken as clockwise" : "; wedges taken as wound the other way";
  return text + gaps();
}

std::string MeshDescription::sentence(const Listed& listed, const Wording& wording) const {
  return Sentence(asked_, listed, wording).text();
}

}  // namespace gridcheck::detail::mesh
