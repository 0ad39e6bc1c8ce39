# Zig archives through a subcommand, and its linkers refuse flags that CMake and nanobind would add.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> ar qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
set(CMAKE_CXX_CREATE_SHARED_MODULE "<CMAKE_CXX_COMPILER> -shared -O2 -s -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
if(APPLE)
  string(APPEND CMAKE_CXX_CREATE_SHARED_MODULE " -undefined dynamic_lookup")
endif()
