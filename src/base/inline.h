// For the few hot paths where a profile shows that the compiler's own choice costs time.
#ifndef TINO_BASE_INLINE_H
#define TINO_BASE_INLINE_H

#define TINO_INLINE static inline __attribute__((always_inline))

/// Keeps a rare case, and the registers and stack that it needs, out of its caller.
#define TINO_OUTLINE static __attribute__((noinline))

#endif
