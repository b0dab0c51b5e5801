#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gridcheck::io {

/// Output that is never lost in silence: any failure throws std::system_error. A regular file is
/// written under a temporary name, so what was there stays until commit() has succeeded.
class OutputFile {
 public:
  /// "-" is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);

  bool is_terminal() const;

  /// Finishes the file and gives it its name. Call it once, after the last write.
  void commit();

  /// For a signal handler: removes the temporary file of the latest OutputFile.
  static void remove_unfinished();

 private:
  void open_temporary();
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;     ///< The path, with links followed.
  std::string temporary_;  ///< Empty unless there is such a file to remove.
  std::FILE* file_ = nullptr;
};

/// Throws std::invalid_argument if both paths lead to one file. "-" is a standard stream.
void refuse_to_overwrite(const std::string& input, const std::string& output);

/// All of a command's standard output.
inline void print(std::string_view text) {
  OutputFile out("-");
  out.write(text);
  out.commit();
}

}  // namespace gridcheck::io
