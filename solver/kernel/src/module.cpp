// The kernel as a Python module.
#include "binding.hpp"

namespace blokus {
namespace {

// The builds of the kernel that the CPU can run, fastest first. Ask the portable build.
nb::list faster_builds() {
  nb::list names;
#if defined(__x86_64__) && defined(__GNUC__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vpopcntdq"))
    names.append("avx512");
  if (avx2) names.append("avx2");
#endif
  return names;
}

}  // namespace
}  // namespace blokus

#define BLOKUS_DEFINE_MODULE(name, variable) NB_MODULE(name, variable)  // Expands the name first.
BLOKUS_DEFINE_MODULE(BLOKUS_MODULE, module) {
  blokus::bind_exact(module);
  blokus::bind_learned(module);
  module.def("faster_builds", &blokus::faster_builds);
}
