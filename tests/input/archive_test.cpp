#include <archive.h>
#include <archive_entry.h>

#include <vector>

#include <map>

#include "input/texts.hpp"
#include "parse/parsed.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using Reason = input::Skipped::Reason;

namespace {

/// `format` and `filter` are libarchive's names for them.
std::string pack(const Files& files, const char* format, const char* filter = nullptr, bool encrypt = false) {
  std::string bytes(1 << 20, '\0');
  std::size_t size = 0;
  archive* writer = archive_write_new();
  // libarchive's own list of formats would link in an XML library.
  const std::map<std::string_view, int (*)(archive*)> setters{
      {"pax", archive_write_set_format_pax},       {"ustar", archive_write_set_format_ustar},
      {"gnutar", archive_write_set_format_gnutar}, {"zip", archive_write_set_format_zip},
      {"7zip", archive_write_set_format_7zip},     {"raw", archive_write_set_format_raw}};
  REQUIRE(setters.at(format)(writer) == ARCHIVE_OK);
  if (filter != nullptr) REQUIRE(archive_write_add_filter_by_name(writer, filter) == ARCHIVE_OK);
  if (encrypt) {
    REQUIRE(archive_write_set_options(writer, "zip:encryption=zipcrypt") == ARCHIVE_OK);
    archive_write_set_passphrase(writer, "word");
  }
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

std::string compress(const std::string& text, const char* filter = "gzip") { return pack({{"", text}}, "raw", filter); }

std::string numbered_lines(int count) {
  std::string text;
  for (int number = 0; number < count; ++number) text += std::to_string(number * 7919 % 10007) + '\n';
  return text;
}

}  // namespace

TEST_CASE("a compressed file is known by its content and keeps its name", "[input]") {
  const Visit visit = visit_file("dump.txt", compress("text", GENERATE("gzip", "bzip2", "xz", "zstd")));
  CHECK(visit.texts == Files{{"dump.txt", "text"}});
  CHECK(visit.skipped.empty());
}

TEST_CASE("archives are read in memory, also inside one another", "[input]") {
  const std::string inner =
      pack({{"logs/a", "one"}, {"b.gz", compress("two")}}, GENERATE("zip", "7zip", "gnutar", "pax"));
  CHECK(visit_file("t", inner).texts == Files{{"t!logs/a", "one"}, {"t!b.gz", "two"}});
  CHECK(visit_file("t", pack({{"in", inner}, {"c", "three"}}, "ustar", "gzip")).texts ==
        Files{{"t!in!logs/a", "one"}, {"t!in!b.gz", "two"}, {"t!c", "three"}});
}

TEST_CASE("a library of classes is passed over whole, but not a bundle with a class in it", "[input]") {
  const std::string jar = pack({{"A.class", "x"}, {"B.class", "x"}}, "zip");
  const Visit visit = visit_file("t", pack({{"lib.jar", jar}, {"dump", "text"}}, "zip"));
  CHECK(visit.texts == Files{{"t!dump", "text"}});
  CHECK(visit.skipped == Reasons{{"t!lib.jar", Reason::Binary}});
  CHECK(visit_file("bundle.zip", jar).texts.size() == 2);
}

TEST_CASE("dumps come out of an archive in the order that a folder would give", "[input]") {
  const auto dump = [](const std::string& name) { return '"' + name + "\" #1 prio=5 tid=0x1\n"; };
  const Parsed parsed(pack({{"dump-10", dump("c")}, {"dump-9", dump("a") + dump("b")}}, "zip"));
  CHECK(std::vector{parsed.names(0), parsed.names(1), parsed.names(2)} == std::vector<Texts>{{"a"}, {"b"}, {"c"}});
}

TEST_CASE("an encrypted archive is named as such", "[input]") {
  const Visit visit = visit_file("t", pack({{"dump", "text"}}, "zip", nullptr, true));
  CHECK(visit.texts.empty());
  CHECK(visit.skipped == Reasons{{"t!dump", Reason::Encrypted}});
}

TEST_CASE("a damaged archive is named as such, and what precedes the damage is used", "[input]") {
  const std::string zip = pack({{"whole", "text"}, {"cut", numbered_lines(20'000)}}, "zip");
  const Visit visit = visit_file("t", zip.substr(0, zip.size() / 2));
  CHECK(visit.texts.at(0) == Files::value_type("t!whole", "text"));
  CHECK(visit.skipped == Reasons{{"t!cut", Reason::Damaged}});

  const std::string gzip = compress(numbered_lines(GENERATE(100, 200'000)));
  CHECK(visit_file("t", gzip.substr(0, gzip.size() / 2)).skipped == Reasons{{"t", Reason::Damaged}});
}

TEST_CASE("a dump whose checksum is wrong is named, and never whole", "[input]") {
  const std::string dump = "Full thread dump:\n\"a\" #1 prio=5 tid=0x1\nJNI global refs: 1\n";
  std::string gzip = GENERATE_COPY(compress(dump), pack({{"dump", dump}}, "ustar", "gzip"));
  // The writer pads the file with zeros, after the checksum and the size.
  gzip[gzip.find_last_not_of('\0') - 4] ^= 1;
  const Parsed parsed(gzip);
  CHECK(parsed.warning_codes() == Texts{"damaged"});
  CHECK(parsed.dump().complete == false);
}

TEST_CASE("gzip files that were joined, and pzstd's frames, are one text", "[input]") {
  const auto unpadded = [](std::string gzip) { return gzip.erase(gzip.find_last_not_of('\0') + 4); };
  CHECK(visit_file("t", unpadded(compress("one")) + compress("two")).texts == Files{{"t", "onetwo"}});
  const std::string skipped_frame("P*M\x18\x04\0\0\0size", 12);
  CHECK(visit_file("t", skipped_frame + compress("text", "zstd")).texts == Files{{"t", "text"}});
}

TEST_CASE("a flight recording's dumps are the events that are one string with a dump's heading", "[input]") {
  const auto event = [](const std::string& fields) { return static_cast<char>(fields.size() + 1) + fields; };
  const auto text = [](const std::string& words) { return "\x03" + (static_cast<char>(words.size()) + words); };
  const std::string header = std::string("FLR\0\0\2\0\1", 8) + std::string(60, '\0');
  const std::string dump = "10:15\nFull thread dump:\n";
  const std::string chunk = header + event("\x10\x81\x01" + text("other")) + event("\x55\x81\x01" + text(dump)) +
                            event("\x11\x81\x01" + text(dump) + "\x07");
  CHECK(visit_file("t", chunk + chunk).texts == Files{{"t", dump + dump}});
  CHECK(visit_file("t", header).skipped == Reasons{{"t", Reason::NoDumpInside}});
  CHECK(visit_file("t", chunk.substr(0, chunk.size() - 1)).skipped == Reasons{{"t", Reason::Damaged}});
}

TEST_CASE("an office document is named as such, and not read", "[input]") {
  const std::string header = "<w:t>\"a\" #1 prio=5 tid=0x1</w:t>";
  CHECK_THAT(
      refusal_of_text(GENERATE_COPY(pack({{"[Content_Types].xml", "<a/>"}, {"word/document.xml", header}}, "zip"),
                                    "%PDF-1.7\n" + header, "{\\rtf1 " + header)),
      has("an office document"));
}

TEST_CASE("unpacking stops at the limit on bytes", "[input][limits]") {
  const std::string text(200'000, 'x');
  const std::string packed = GENERATE_COPY(compress(text), pack({{"a", text}}, "zip"), pack({{"a", text}}, "7zip"),
                                           pack({{"a", text}}, "ustar", "gzip"));
  CHECK(visit_file("t", packed, 300'000).texts.at(0).second.size() == text.size());
  CHECK_THROWS_WITH(visit_file("t", packed, 100'000), has("limit of 100000 bytes") && has("--max-expanded"));
}

TEST_CASE("archives nested without end are refused", "[input][limits]") {
  const std::string kind = GENERATE("zip", "gzip", "xz");
  const auto wrap = [&](const std::string& bytes) {
    return kind == "zip" ? pack({{"z", bytes}}, "zip") : compress(bytes, kind.c_str());
  };
  std::string nested = "text";
  for (int layer = 0; layer < 12; ++layer) nested = wrap(nested);
  CHECK(visit_file("t", nested).texts.size() == 1);
  CHECK_THROWS_WITH(visit_file("t", wrap(nested)), has("limit of 12 layers"));
}
