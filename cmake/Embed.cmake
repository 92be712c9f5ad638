# Writes OUTPUT, a C++ file whose FUNCTION lists the Python files under ROOT with their text.
file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/*.py")
set(entries "")
foreach(file IN LISTS files)
  file(READ "${ROOT}/${file}" text)
  string(APPEND entries "    {\"${file}\", R\"kernelpad(${text})kernelpad\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded_file.h\"
namespace kp {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
}
")
