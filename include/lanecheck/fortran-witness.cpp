// What witness.inc declares. Fortran hands over a descriptor of each value, whatever its type and
// rank, and the record is that of witness.h.
#include <ISO_Fortran_binding.h>
#include <lanecheck/witness.h>

namespace lanecheck::witness {

#if defined(_OPENMP) && !defined(__CUDACC__)
#pragma omp declare target
#endif

using Described = const CFI_cdesc_t*;

template <typename Part>
LC_WITNESS_FUNCTION void add_parts(Pass& pass, const char* bytes, std::size_t size) {
  add_cell(pass, kOpen, 0);
  for (std::size_t index = 0; index < size / sizeof(Part); ++index) {
    add(pass, reinterpret_cast<const Part*>(bytes)[index]);
  }
  add_cell(pass, kClose, 0);
}

// The compilers have different codes for integers and logicals, but the same order of codes.
LC_WITNESS_FUNCTION bool is_whole(CFI_type_t type) {
#if defined(CFI_type_mask)
  return type > 0 && (type & CFI_type_mask) <= CFI_type_Logical;
#else
  return (type > 0 && type <= CFI_type_ptrdiff_t) || type == CFI_type_Bool;
#endif
}

// A value of any other type leaves no cell, for which the kit refuses the witness.
LC_WITNESS_FUNCTION void add_element(Pass& pass, Described value, const char* bytes) {
  const std::size_t size = value->elem_len;
  if (value->type == CFI_type_char) {
    add_parts<unsigned char>(pass, bytes, size);
  } else if (value->type == CFI_type_float_Complex) {
    add_parts<float>(pass, bytes, size);
  } else if (value->type == CFI_type_double_Complex) {
    add_parts<double>(pass, bytes, size);
  } else if (value->type == CFI_type_float) {
    add(pass, *reinterpret_cast<const float*>(bytes));
  } else if (value->type == CFI_type_double) {
    add(pass, *reinterpret_cast<const double*>(bytes));
  } else {
    // Every target is little-endian, so the sign is in the last byte.
    Bits bits = static_cast<signed char>(bytes[size - 1]) < 0 ? ~Bits{} : 0;
    for (std::size_t index = size; index > 0; --index) {
      bits = bits << 8 | static_cast<unsigned char>(bytes[index - 1]);
    }
    add_cell(pass, kSigned, bits);
  }
}

LC_WITNESS_FUNCTION bool can_record(Described value) {
  const CFI_type_t type = value->type;
  return type == CFI_type_char || type == CFI_type_float || type == CFI_type_double ||
         type == CFI_type_float_Complex || type == CFI_type_double_Complex ||
         (is_whole(type) && value->elem_len <= sizeof(Bits));
}

// The last index is outermost, as in a debugger. A GPU's stack has no room for recursion.
LC_WITNESS_FUNCTION void add_described(Pass& pass, Described value) {
  const auto* dimensions = reinterpret_cast<const CFI_dim_t*>(&value->dim);
  const char* base = static_cast<const char*>(value->base_addr);
  const int rank = static_cast<unsigned char>(value->rank);
  CFI_index_t indices[CFI_MAX_RANK];
  int level = rank;
  do {
    if (level == 0) {
      add_element(pass, value, base);
    } else {
      add_cell(pass, kOpen, 0);
      indices[--level] = -1;
      base -= dimensions[level].sm;
    }
    for (; level < rank && indices[level] + 1 >= dimensions[level].extent; ++level) {
      add_cell(pass, kClose, 0);
      base -= indices[level] * dimensions[level].sm;
    }
    if (level < rank) {
      ++indices[level];
      base += dimensions[level].sm;
    }
  } while (level < rank);
}

#if defined(__CUDACC__)
extern "C" __host__ __device__
#else
extern "C"
#endif
    void
    lc_fortran_witness(Described file, Described line, Described a, Described b, Described c,
                       Described d, Described e, Described f, Described g, Described h) {
  // The kit tells files apart by the ends of their names.
  enum { longest_name = 120 };
  char name[longest_name + 1];
  const std::size_t skipped = file->elem_len > longest_name ? file->elem_len - longest_name : 0;
  for (std::size_t index = skipped; index < file->elem_len; ++index) {
    name[index - skipped] = static_cast<const char*>(file->base_addr)[index];
  }
  name[file->elem_len - skipped] = '\0';

  Pass pass = {name, *static_cast<const int*>(line->base_addr), lc_speaker(), 0, 0, {}};
  const Described values[] = {a, b, c, d, e, f, g, h};
  for (const Described value : values) {
    if (value != nullptr && value->base_addr != nullptr && can_record(value)) {
      add_described(pass, value);
    }
  }
  write_line(pass);
}

#if defined(_OPENMP) && !defined(__CUDACC__)
#pragma omp end declare target
#endif

}  // namespace lanecheck::witness
