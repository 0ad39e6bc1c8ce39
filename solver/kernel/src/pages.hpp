// A zeroed array that costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace blokus {

constexpr std::size_t kMegabyte = std::size_t{1} << 20;

template <class T>
class Pages {
 public:
  Pages() = default;

  // A search touches its tables at random, so large ones ask for huge pages. The first `small`
  // bytes do not, because zeroing one huge page takes longer than an easy position does.
  explicit Pages(std::size_t count, std::size_t small = 0)
      : count_(count), bytes_(count * sizeof(T) + 64) {
#if defined(__linux__)
    if (mapped()) {
      block_ = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (block_ == MAP_FAILED) throw std::bad_alloc();
      if (bytes_ > small)
        madvise(static_cast<char*>(block_) + small, bytes_ - small, MADV_HUGEPAGE);
    }
#endif
    if (!block_ && !(block_ = std::calloc(bytes_, 1))) throw std::bad_alloc();
    items_ =
        reinterpret_cast<T*>((reinterpret_cast<std::uintptr_t>(block_) + 63) & ~std::uintptr_t{63});
  }

  ~Pages() {
#if defined(__linux__)
    if (mapped()) munmap(block_, bytes_), block_ = nullptr;
#endif
    std::free(block_);
  }

  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(count_, other.count_), std::swap(bytes_, other.bytes_);
    std::swap(block_, other.block_), std::swap(items_, other.items_);
    return *this;
  }

  std::size_t size() const { return count_; }
  T& operator[](std::size_t i) const { return items_[i]; }
  T* begin() const { return items_; }
  T* end() const { return items_ + count_; }

 private:
  bool mapped() const { return bytes_ > kMegabyte / 4; }

  std::size_t count_ = 0, bytes_ = 0;
  void* block_ = nullptr;
  T* items_ = nullptr;
};

}  // namespace blokus
