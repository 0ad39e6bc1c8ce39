# Builds with the Clang in the ziglang package. backend.py sets ZIG and ZIG_TARGET.
set(CMAKE_CXX_COMPILER "$ENV{ZIG}" c++ -target "$ENV{ZIG_TARGET}" -mcpu=baseline -g0)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "$ENV{ZIG_TARGET}")
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX "${CMAKE_CURRENT_LIST_DIR}/zig-rules.cmake")
# Linking a test program would build the C++ library a second time, which takes minutes.
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_AR "$ENV{ZIG}")
set(CMAKE_STRIP "" CACHE FILEPATH "")

if("$ENV{ZIG_TARGET}" MATCHES "windows")
  set(CMAKE_SYSTEM_NAME Windows)
elseif("$ENV{ZIG_TARGET}" MATCHES "macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL "$ENV{ZIG}")  # CMake insists on one, and never runs it here.
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()
