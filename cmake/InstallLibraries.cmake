# Runs at install time: copies the toolchain's libraries that `built_programs` need to
# `library_folder`, and has the installed programs look there alone.

set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
foreach(program IN LISTS built_programs)
  if(NOT EXISTS "${program}")
    continue()
  endif()

  # The C library is the machine's own.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" library)
    file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${library_folder}"
      TYPE PROGRAM RENAME "${name}")
    if(CMAKE_INSTALL_DO_STRIP)
      execute_process(COMMAND "${strip}" --strip-unneeded "${prefix}/${library_folder}/${name}"
        COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endforeach()

  # The toolchain's compiler adds its own folder to whatever it links.
  cmake_path(GET program FILENAME name)
  file(RPATH_SET FILE "${prefix}/bin/${name}" NEW_RPATH "$ORIGIN/../${library_folder}")
endforeach()
