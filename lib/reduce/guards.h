// AddressSanitizer refuses a size that is no multiple of the alignment. C17 allows it, and real
// programs do it.
#pragma redefine_extname aligned_alloc memalign
