#include "dumpdiag/model/function_name.hpp"
#include "support/catch.hpp"

using namespace dumpdiag::model;

TEST_CASE("a Go function has a package, a receiver and a method", "[model][go]") {
  const std::string_view closure = "example.com/shop/cart.(*Line).Total.func1";
  CHECK(package_of(closure) == "example.com/shop/cart");
  CHECK(class_of(closure) == "example.com/shop/cart.(*Line)");
  CHECK(method_of(closure) == "Total.func1");
  CHECK(source_method_of(closure) == "Total");
  CHECK(short_name(closure) == "cart.(*Line).Total.func1");
  CHECK(class_of("net/http.HandlerFunc.ServeHTTP") == "net/http.HandlerFunc");
  CHECK(class_of("main.main.func2") == "main");
  CHECK(source_method_of("main.(*List[...]).Push-fm") == "Push");
  CHECK(source_method_of("example.com/shop.Map[...].func1") == "Map");
  CHECK(shared_packages(closure, "example.com/shop/stock.Count") == 1);
  CHECK(shared_packages(closure, "example.com/bank.Pay") == 0);
  CHECK(is_synthetic("main.main.gowrap1"));
}

TEST_CASE("Java's names are not taken for Go's", "[model][go]") {
  CHECK(package_of("main.java.shop.Cart.total") == "main.java.shop");
  CHECK(class_of("shop.Cart.func1") == "shop.Cart");
  CHECK(method_of("shop.Cart$$Lambda$7/0x0000000800c0b000.run") == "run");
}
