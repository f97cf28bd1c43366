// Inline PTX for code that may be offloaded. Where LC_PTX is defined, write
//
//     asm volatile(LC_PTX("activemask.b32 %0;") : "+r"(mask));
//
// gcc compiles one preprocessed text for the host and the GPU, so the host must assemble it too.
// On x86, gcc reads "{A|B}" as two dialects and keeps A, here a comment. For the GPU it keeps the
// whole, a PTX block that starts with a comment. So on the host the statement does nothing.
#pragma once

#if defined(__CUDA_ARCH__) || defined(__NVPTX__)
#define LC_PTX(text) "{" text "}"
#elif defined(_OPENMP) && defined(__x86_64__) && !defined(__clang__) && !defined(__CUDACC__) && \
    !defined(__NVCOMPILER)
#define LC_PTX_ON_BOTH_SIDES
#define LC_PTX(text) "{//|\n" text "}"
#endif
