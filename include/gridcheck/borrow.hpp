// How a caller's container becomes an array that the library can read. Nothing here is public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>

#include <gridcheck/indices.hpp>

namespace gridcheck::detail {

enum class ArrayFault : std::uint8_t {
  none,
  uneven,  ///< Its elements are not evenly spaced.
  freed,   ///< It belonged to a View that has been freed or resized.
};

/// An array as its owner has laid it out. Strides count elements.
struct Array {
  const void* data = nullptr;
  Indices extents;
  Indices strides;
  bool on_device = false;
  ArrayFault fault = ArrayFault::none;
  const void* borrowed_at = nullptr;  ///< Where it was when the subject was made.
};

/// A share in memory that counts its owners, as that of a View does.
class Share {
 public:
  virtual ~Share() = default;
  virtual bool is_last() const = 0;
  virtual void release() = 0;
};

/// The library's one share in an allocation: `share`, unless it holds one already.
GRIDCHECK_EXPORT std::shared_ptr<const Share> only_share(const void* allocation,
                                                         std::unique_ptr<Share> share);

/// An array that its owner may still change.
struct Borrowed {
  Array array;
  const void* container = nullptr;  ///< If there is one, it is asked anew each time.
  Array (*describe)(const void* container) = nullptr;
  std::shared_ptr<const Share> share = {};

  Array now() const {
    Array current = container != nullptr ? describe(container) : array;
    current.on_device = array.on_device;
    current.borrowed_at = array.data;
    if (share && share->is_last()) current.fault = ArrayFault::freed;
    return current;
  }
};

template <class Void, template <class> class Expression, class T>
inline constexpr bool compiles = false;
template <template <class> class Expression, class T>
inline constexpr bool compiles<std::void_t<Expression<T>>, Expression, T> = true;
template <template <class> class Expression, class T>
inline constexpr bool has = compiles<void, Expression, T>;

template <class T>
using Element = std::remove_pointer_t<decltype(std::data(std::declval<T&>()))>;
template <class T>
using Subscript = std::enable_if_t<std::is_same_v<
    std::add_const_t<Element<const T>>,
    std::add_const_t<std::remove_pointer_t<decltype(&std::declval<const T&>()[0])>>>>;
template <class T>
using PointerIterator = std::enable_if_t<std::is_pointer_v<decltype(std::declval<T&>().begin())>>;
template <class T>
using Allocator = typename T::allocator_type;
template <class T>
using RowStride = decltype(std::declval<T&>().rowStride() + T::IsVectorAtCompileTime);
template <class T>
using Call = decltype(std::declval<T&>()(0));
template <class T>
using Stride = decltype(std::declval<T&>().stride());
template <class T>
using Strides = decltype(std::declval<T&>().strides());
template <class T>
using Extent = decltype(std::declval<T&>().extent(0));
template <class T>
using NamedMemory = typename T::memory_space;
template <class T>
using SpanElement = std::enable_if_t<std::is_same_v<Element<const T>, typename T::element_type>>;

/// Whether a type only points at elements, as std::span and its forerunners do.
template <class T>
inline constexpr bool is_span = std::is_trivially_copyable_v<T>&& has<SpanElement, T>;

/// data() and size() do not tell where the elements are. Eigen's strides or a subscript do, and so
/// do iterators that are pointers, or a span with no room for a stride. Several extents or a memory
/// space would be lost.
template <class T>
inline constexpr bool is_linear =
    !has<NamedMemory, T> && !has<Extent, T> && !has<Strides, T> &&
    (has<RowStride, T> || has<Subscript, T> || has<PointerIterator, T> ||
     (is_span<T> && sizeof(T) <= 2 * sizeof(void*) && !has<Call, T> && !has<Stride, T>));

/// An element that is itself an array of fixed size is a row, and adds an axis.
template <class T, class = void>
struct Row {
  using Number = T;
  static void add_axes(Array& /*array*/) {}
};
template <class T, std::size_t N>
struct Row<T[N]> {
  using Number = typename Row<T>::Number;
  static void add_axes(Array& array) {
    Indices strides;
    for (const std::int64_t stride : array.strides) strides.push_back(stride * std::int64_t{N});
    strides.push_back(1);
    array.strides = strides;
    array.extents.push_back(N);
    Row<T>::add_axes(array);
  }
};
template <class T, std::size_t N>
using IfPacked = std::enable_if_t<sizeof(std::array<T, N>) == N * sizeof(T)>;
template <class T, std::size_t N>
struct Row<std::array<T, N>, IfPacked<T, N>> : Row<T[N]> {};
template <class T, std::size_t N>
struct Row<const std::array<T, N>, IfPacked<T, N>> : Row<const T[N]> {};

template <class T>
using NumberIn = typename Row<Element<T>>::Number;

/// Describes a container; kokkos.hpp adds Views.
template <class Source, class = void>
struct ArrayOf {
  template <class S = Source>
  using element = std::enable_if_t<is_linear<Source>, NumberIn<S>>;
  static constexpr bool is_handle = is_span<Source>;

  static Borrowed borrow(const Source& source) {
    // Only what owns its elements can move them. A span may be gone before they are read.
    const Array array = describe(&source);
    const bool is_inside =
        reinterpret_cast<std::uintptr_t>(array.data) - reinterpret_cast<std::uintptr_t>(&source) <
        sizeof(Source);
    if (std::is_trivially_destructible_v<Source> && !is_inside) return {array};
    return {array, &source, describe};
  }

  static Array describe(const void* container) {
    Array array = elements_of(*static_cast<const Source*>(container));
    Row<Element<const Source>>::add_axes(array);
    return array;
  }

  static Array elements_of(const Source& source) {
    const auto size = static_cast<std::int64_t>(std::size(source));
    if constexpr (has<RowStride, Source>) {
      if (Source::IsVectorAtCompileTime) return {source.data(), size, source.innerStride()};
      return {
          source.data(), {source.rows(), source.cols()}, {source.rowStride(), source.colStride()}};
    } else if constexpr (has<Subscript, Source> && !has<PointerIterator, Source> &&
                         !std::is_array_v<Source>) {
      if (size > 0) return by_subscript(source, size);
    }
    return {std::data(source), size, 1};
  }

  static Array by_subscript(const Source& source, std::int64_t size) {
    const auto at = [&](std::int64_t i) {
      return reinterpret_cast<std::intptr_t>(&source[i]) -
             reinterpret_cast<std::intptr_t>(&source[0]);
    };
    constexpr std::int64_t bytes = sizeof(Element<const Source>);
    const std::int64_t stride = size > 1 ? at(1) / bytes : 1;
    Array array{&source[0], size, stride};
    // The standard's containers and spans are spared a loop that a Debug build would really run.
    const bool is_plain =
        has<Allocator, Source> || (is_span<Source> && sizeof(Source) <= 2 * sizeof(void*));
    for (std::int64_t i = is_plain ? size - 1 : 1; i < size; ++i) {
      if (at(i) != i * stride * bytes) array.fault = ArrayFault::uneven;
    }
    return array;
  }
};

template <class Source>
using Adapter = ArrayOf<std::remove_cv_t<std::remove_reference_t<Source>>>;

template <class Source>
using ElementOf = typename Adapter<Source>::template element<std::remove_reference_t<Source>>;

/// Only what outlives the call can be borrowed: a named container, a span, or a View.
template <class Source>
inline constexpr bool can_borrow = std::is_lvalue_reference_v<Source> || Adapter<Source>::is_handle;

template <class Source>
using Borrowable = std::enable_if_t<can_borrow<Source>, ElementOf<Source>>;

}  // namespace gridcheck::detail
