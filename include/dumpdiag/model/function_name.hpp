#pragma once

#include <cstddef>
#include <string_view>

namespace dumpdiag::model {

// The examples are for "com.shop.Cart$Line.lambda$total$0". Native names use "::" where Java has dots. Go's are
// read as go_name.hpp says.

/// "lambda$total$0"
std::string_view method_of(std::string_view function);
/// "total": the method whose source holds this code.
std::string_view source_method_of(std::string_view function);
/// "com.shop.Cart$Line". For a native function outside any class, its first word: "cart" for "cart_total".
std::string_view class_of(std::string_view function);
/// The same, but a C function's prefix is all that comes before its first "_": "ZSTD" for "ZSTD_compress".
std::string_view class_or_prefix_of(std::string_view function);

/// "com.shop.Cart"
std::string_view outer_class_of(std::string_view function);
/// "com.shop"
std::string_view package_of(std::string_view function);
/// "Cart$Line.lambda$total$0"
std::string_view short_name(std::string_view function);

/// How many leading package names two functions share, counting from their organisation's: 1 for "com.shop.a.X.f" and
/// "com.shop.b.Y.g", and also for "shop.a.X.f" and "shop.b.Y.g". With 0 they are strangers.
std::size_t shared_packages(std::string_view first, std::string_view second);

/// Whether two functions share more than their organisation, since a foundation has many libraries.
bool in_same_library(std::string_view first, std::string_view second);

/// Whether the compiler or the VM made this function up: lambda classes, accessors, proxies. Such frames come and go
/// between JDK versions and dump formats.
bool is_synthetic(std::string_view function);

}  // namespace dumpdiag::model
