// The standard library, virtual calls, and exceptions that pass through functions of both selectors.
#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
  virtual ~Shape() { std::puts("gone"); }
  virtual double area() const = 0;
};
struct Square : Shape {
  double side;
  explicit Square(double side) : side(side) {}
  double area() const override { return side < 0 ? throw std::domain_error("side " + std::to_string(side)) : side * side; }
};

__attribute__((noinline)) double total(const std::vector<std::unique_ptr<Shape>> &shapes) {
  double sum = 0;
  for (const auto &shape : shapes) sum += shape->area();
  return sum;
}

int main(int one, char **) {
  std::map<std::string, int> counts;
  std::vector<int> numbers;
  for (int i = 0; i < 200; i++) numbers.push_back(i * 7919 % 1009), counts[std::to_string(i * i % 13)] += one;
  std::sort(numbers.begin(), numbers.end());
  std::printf("%d %zu %d\n", numbers[100], counts.size(), counts["4"]);
  std::vector<std::unique_ptr<Shape>> shapes;
  try {
    for (double side : {1.5, 2.5, -1.0 * one}) shapes.push_back(std::make_unique<Square>(side)), std::printf("%g\n", total(shapes));
  } catch (const std::exception &error) {
    std::puts(error.what());
  }
}
