cmake_minimum_required(VERSION 3.21...3.30)
project(blokus LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
option(BLOKUS_VECTORS "Also build for AVX2 and AVX-512, on x86-64" ON)
set(BLOKUS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)
# nanobind counts on Python.h for this, which under the stable ABI does not include it.
add_compile_options(-includestdio.h)

# One source, built once for each instruction set. Each build is a module of its own, so that the
# linker cannot leak a vector instruction into code that runs before the CPU has been asked.
function(add_kernel name)
  nanobind_add_module(${name} NB_STATIC NOMINSIZE STABLE_ABI NB_DOMAIN blokus${name}
    solver/kernel/src/module.cpp solver/kernel/src/exact/binding.cpp solver/kernel/src/learned/binding.cpp
    solver/kernel/src/packing/binding.cpp)
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_compile_definitions(${name} PRIVATE BLOKUS_MODULE=${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  # Sets are stored as blocks and read at the width of their colour. Fused multiply-add would
  # round the move order and the forecasts differently from one build to the next.
  target_compile_options(${name} PRIVATE -fno-strict-aliasing -ffp-contract=off)
  if(BLOKUS_SANITIZE)
    target_compile_options(${name} PRIVATE -fsanitize=${BLOKUS_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
    target_link_options(${name} PRIVATE -fsanitize=${BLOKUS_SANITIZE})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION blokus/solver/kernel)
endfunction()

# Clang's `flatten` goes only one call deep, which leaves the evaluation at 1.7 times GCC's time.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set_source_files_properties(solver/kernel/src/learned/binding.cpp PROPERTIES COMPILE_OPTIONS "-mllvm;-inline-threshold=2000")
endif()

add_kernel(_kernel)
if(BLOKUS_VECTORS AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$"
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernel(_kernel_avx2 ${avx2})
  add_kernel(_kernel_avx512 ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw
    -mavx512vnni -mavx512vpopcntdq)
endif()
