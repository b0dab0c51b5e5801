#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <utility>

#include <gridcheck/mesh.hpp>

namespace gridcheck::io::gmsh {

struct ElementType {
  gridcheck::Shape shape;
  int nodes;  ///< 1 for a point, which has no shape.
};

/// By Gmsh's numbers, for all orders that it makes, with and without inner nodes.
inline std::map<std::int64_t, ElementType> element_types() {
  using gridcheck::Shape;
  std::map<std::int64_t, ElementType> types;
  const auto add = [&](Shape shape, std::initializer_list<std::pair<int, int>> numbers) {
    for (const auto& [type, nodes] : numbers) types[type] = {shape, nodes};
  };
  // clang-format off
  add(Shape::line, {{15, 1}, {1, 2}, {8, 3}, {26, 4}, {27, 5}, {28, 6}, {62, 7}, {63, 8}, {64, 9},
                    {65, 10}, {66, 11}});
  add(Shape::triangle, {{2, 3}, {9, 6}, {20, 9}, {21, 10}, {22, 12}, {23, 15}, {24, 15}, {25, 21},
                        {42, 28}, {43, 36}, {44, 45}, {45, 55}, {46, 66}, {52, 18}, {53, 21},
                        {54, 24}, {55, 27}, {56, 30}});
  add(Shape::quadrilateral, {{3, 4}, {10, 9}, {16, 8}, {36, 16}, {37, 25}, {38, 36}, {39, 12},
                             {40, 16}, {41, 20}, {47, 49}, {48, 64}, {49, 81}, {50, 100}, {51, 121},
                             {57, 24}, {58, 28}, {59, 32}, {60, 36}, {61, 40}});
  add(Shape::tetrahedron, {{4, 4}, {11, 10}, {29, 20}, {30, 35}, {31, 56}, {32, 22}, {33, 28},
                           {71, 84}, {72, 120}, {73, 165}, {74, 220}, {75, 286}, {79, 34}, {80, 40},
                           {81, 46}, {82, 52}, {83, 58}, {137, 16}});
  add(Shape::pyramid, {{7, 5}, {14, 14}, {19, 13}, {118, 30}, {119, 55}, {120, 91}, {121, 140},
                       {122, 204}, {123, 285}, {124, 385}, {125, 21}, {126, 29}, {127, 37},
                       {128, 45}, {129, 53}, {130, 61}, {131, 69}});
  add(Shape::wedge, {{6, 6}, {13, 18}, {18, 15}, {90, 40}, {91, 75}, {106, 126}, {107, 196},
                     {108, 288}, {109, 405}, {110, 550}, {111, 24}, {112, 33}, {113, 42}, {114, 51},
                     {115, 60}, {116, 69}, {117, 78}});
  add(Shape::hexahedron, {{5, 8}, {12, 27}, {17, 20}, {92, 64}, {93, 125}, {94, 216}, {95, 343},
                          {96, 512}, {97, 729}, {98, 1000}, {99, 32}, {100, 44}, {101, 56},
                          {102, 68}, {103, 80}, {104, 92}, {105, 104}});
  // clang-format on
  return types;
}

}  // namespace gridcheck::io::gmsh
